# Part of ./dev. Debian's Slurm is unpacked into .tools rather than installed, since its packages
# would start daemons and put an srun on every test's PATH.
need_slurm() {
  local folder=$tools/slurm package
  unshare --net --uts --pid --fork --mount-proc true 2>/dev/null || return
  apt_install iproute2 libhwloc15 liblz4-1 libnuma1 libpmix-dev || return
  [[ ! -d $folder ]] || return 0
  say "unpacking Debian's Slurm into $folder"
  rm -rf "$folder.new"
  mkdir -p "$folder.new"
  apt-get update -qq || say "apt-get update failed; trying the lists that are there"
  (cd "$folder.new" && apt-get download -qq slurmctld slurmd slurm-client slurm-wlm-basic-plugins 2>&1 |
    sed '/unsandboxed/d' >&2) || return
  for package in "$folder.new"/*.deb; do dpkg --extract "$package" "$folder.new" && rm "$package" || return; done
  mv "$folder.new" "$folder"
}
