# Part of ./dev: conda-forge's MS-MPI and JDK for Windows, in .tools, and Wine to run them.

conda_install_for_windows() { CONDA_OVERRIDE_WIN=10 conda_install "$@" --platform win-64 --no-deps; }

need_msmpi() { conda_install_for_windows msmpi msmpi.dll msmpi=10.1.1; }

# The newest JDK for Windows that the tests could get is 24, so WineTest marks our classes as 24's.
need_wine() { apt_install wine wine64 && need_msmpi && conda_install_for_windows windows-jdk java.exe openjdk=24; }
