# shellcheck shell=bash
# What the scripts share. Sourcing this leaves the working directory alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "${0##*/}: $*"
    exit 1
}

# Prints the comment at the top of the running script, and exits with the given status.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&$(($1 == 0 ? 1 : 2))
    exit "$1"
}

# Answers --help, if that is the first of the given arguments.
offer_help() {
    case ${1-} in -h | --help) usage 0 ;; esac
}

# Runs a command and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        say "$output"
        return 1
    }
}

packages_of() {
    awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
        "$root/scripts/lib/packages.txt" | sort -u
}

# Provided names count too: on an Arm host, gcc stands for its own cross compiler.
installed_packages() {
    dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides}\n' |
        sed -n 's/^installed //p' | tr ',' '\n' | awk '{ print $1 }' | sort -u
}

# Installs what is missing of the given groups of packages.txt.
install_packages() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if ! command -v apt-get >/dev/null; then
        say "No apt here; assuming the equivalents of: $(packages_of "$@" | xargs)"
        return
    fi
    mapfile -t missing < <(comm -23 <(packages_of "$@") <(installed_packages))
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing ${missing[*]}"
    # One unreachable source fails the update, though the packages may come from another.
    quietly "${apt[@]}" update || say "Going on with the package lists at hand"
    quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
        die "could not install ${missing[*]}"
}

# $TARSIER_MIRROR, or the first source of the machine's own release if that is Debian (as 64-bit
# Raspberry Pi OS is). Nothing on other systems.
debian_mirror() (
    # shellcheck source=/dev/null
    source /etc/os-release
    if [[ ${TARSIER_MIRROR-} ]]; then
        echo "$TARSIER_MIRROR"
    elif [[ $ID == debian ]]; then
        # shellcheck disable=SC2016 # the field is apt's
        apt-get indextargets --no-release-info --format '$(REPO_URI)' \
            "Release: ${VERSION_CODENAME-}" 'Component: main' | sed -n 1p
    fi
)

# bootstrap SUITE FOLDER [MMDEBSTRAP OPTION...]
#
# Puts packages of a Debian release into a folder. Given no mirror, mmdebstrap takes its own default
# and adds the sources of updates, which are dropped here so that all systems get the same packages.
bootstrap() {
    local mirror proxies
    mirror=$(debian_mirror)
    proxies=$(apt-config dump | sed -n '/^Acquire::https\?::Proxy/Ip')
    # shellcheck disable=SC2016 # $1 is the folder, in mmdebstrap's shell
    quietly mmdebstrap --format=directory --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
        --aptopt="Acquire::Retries \"3\"; $proxies" \
        --setup-hook='sed -i 1!d "$1/etc/apt/sources.list"' "${@:3}" \
        "$1" "$2" ${mirror:+"$mirror"} </dev/null
}

# The Debian architecture that a preset is cross-compiled for; nothing for a native preset.
preset_architecture() {
    local toolchain=$root/toolchains/$1.cmake
    [[ ! -f $toolchain ]] || sed -n 's/^set(TARSIER_ARCHITECTURE \(.*\))$/\1/p' "$toolchain"
}

check_preset() {
    local presets
    presets=$(sed -n '/"buildPresets"/,/]/s/.*"name": "\([^"]*\)".*/\1/p' "$root/CMakePresets.json")
    grep -qxF -- "$1" <<<"$presets" || {
        say "${0##*/}: there is no preset '$1'; choose from: $(xargs <<<"$presets")"
        exit 2
    }
}

# The groups of packages that building the command with a preset needs.
preset_groups() {
    local architecture
    architecture=$(preset_architecture "$1")
    case $1 in *clang | asan) echo clang ;; esac
    if [[ $architecture ]]; then
        echo cross sysroot "cross-$architecture"
        return
    fi
    echo build
    echo video
    [[ $(uname -m) != x86_64 ]] || echo build-x86
}

# install_for_preset PRESET [GROUP...]
install_for_preset() {
    check_preset "$1"
    install_packages "$(preset_groups "$1" | xargs)" "${@:2}"
}

# configure PRESET [CMAKE OPTION...]
configure() {
    (cd "$root" && quietly cmake --preset "$@") || die "could not configure the preset $1"
}

# build PRESET [TARGET...]
build() {
    cmake --build "$root/build/$1" --parallel "$jobs" ${2:+--target "${@:2}"}
}

# run_suites PRESET [CTEST OPTION...]
run_suites() {
    configure "$1" -DTARSIER_BUILD_TESTS=ON
    quietly build "$1" || return
    ctest --test-dir "$root/build/$1" --parallel "$jobs" --output-on-failure --no-tests=error \
        "${@:2}"
}

# Sets the array `runner` to the words that go before a program of a configured preset: QEMU and
# its options, or none for a native build.
find_runner() {
    runner=()
    # shellcheck disable=SC2034 # for the caller
    [[ -z $(preset_architecture "$1") ]] || mapfile -t runner <"$root/build/$1/emulator.txt"
}

# The highest version of glibc that the given programs and libraries ask for.
newest_glibc() {
    readelf --version-info "$@" | grep -o 'GLIBC_[0-9.]\+' | cut -d _ -f 2 | sort -V | tail -n 1
}
