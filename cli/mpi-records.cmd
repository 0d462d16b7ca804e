@echo off
rem Starts the mpi-records command. Put this folder on your PATH, or copy this file
rem to one that is, together with target\mpi-records-cli-*-all.jar.
setlocal
set "MPI_RECORDS_JAR="
for /f "delims=" %%j in ('dir /b "%~dp0target\mpi-records-cli-*-all.jar" 2^>nul') do set "MPI_RECORDS_JAR=%~dp0target\%%j"
for /f "delims=" %%j in ('dir /b "%~dp0mpi-records-cli-*-all.jar" 2^>nul') do set "MPI_RECORDS_JAR=%~dp0%%j"
if defined MPI_RECORDS_JAR goto found
echo mpi-records: there is no mpi-records-cli-*-all.jar in "%~dp0". Build it with: mvn package -DskipTests 1>&2
exit /b 1

:found
set "MPI_RECORDS_JAVA=java"
if not defined JAVA_HOME goto start
set "MPI_RECORDS_JAVA=%JAVA_HOME:"=%\bin\java"

:start
rem Only with this property does Java escape the quotes in an argument that it passes on.
"%MPI_RECORDS_JAVA%" -XX:TieredStopAtLevel=1 -Djdk.lang.Process.allowAmbiguousCommands=false -jar "%MPI_RECORDS_JAR%" %*
exit /b %errorlevel%
