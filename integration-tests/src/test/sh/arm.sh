# Part of ./dev: Debian 13's JDK and MPIs for 64-bit Arm, unpacked into .tools/arm, and their emulator.

# An apt of its own, so that the system's never hears of Arm. Arguments: its folder, then a command.
arm_apt() {
  apt-get -qq -o Dir::State::Lists="$1/lists" -o Dir::State::status="$1/status" -o Dir::Cache="$1" \
    -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts=- -o Debug::NoLocking=1 \
    -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" "${@:2}" >&2
}

need_arm() {
  local root=$tools/arm apt=$tools/arm-download package link
  apt_install qemu-user debian-archive-keyring || return
  [[ ! -d $root ]] || return 0
  say "unpacking Debian 13's packages for Arm into $root"
  rm -rf "$apt" && mkdir -p "$apt"/{lists/partial,archives/partial,root} && : >"$apt/status" || return
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian trixie main" \
    >"$apt/sources.list"
  arm_apt "$apt" update || return
  arm_apt "$apt" install --download-only --no-install-recommends openjdk-25-jre-headless libmpich12 libopenmpi40 ||
    return
  for package in "$apt"/archives/*.deb; do dpkg-deb --extract "$package" "$apt/root" || return; done
  ln -s usr/lib "$apt/root/lib"
  # An absolute link would lead to the host's file.
  find "$apt/root" -type l -lname '/*' | while IFS= read -r link; do
    ln -sfnr "$apt/root$(readlink "$link")" "$link"
  done
  mv "$apt/root" "$root" && rm -rf "$apt"
}
