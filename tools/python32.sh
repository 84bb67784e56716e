#!/usr/bin/env bash
# Unpack Debian's 32-bit Python into a folder, and write FOLDER/python to start it.
# As in Pyodide, NumPy's indices are int32 there. Needs apt on x86-64; changes nothing else.
set -euo pipefail
folder=$(realpath --canonicalize-missing "$1")
host_python=$2
packages=(python3-{numpy,scipy,pandas,matplotlib,sklearn,ipykernel,openpyxl,tqdm} libopenblas0-serial)

mkdir -p "$folder"/{lists,archives}/partial "$folder/root"
touch "$folder/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
    "http://deb.debian.org/debian forky main" >"$folder/sources.list"
cat >"$folder/apt.conf" <<END
APT::Architecture "i386";
#clear APT::Architectures;
APT::Architectures { "i386"; };
#clear APT::Update;
Dir::Etc::SourceList "$folder/sources.list";
Dir::Etc::SourceParts "-";
Dir::State::Lists "$folder/lists";
Dir::State::status "$folder/status";
Dir::Cache "$folder";
Debug::NoLocking "true";
END
apt-get -qq -c "$folder/apt.conf" update --error-on=any
apt-get -qq -c "$folder/apt.conf" install --download-only --no-install-recommends "${packages[@]}"
for package in "$folder"/archives/*.deb; do
    dpkg-deb --extract "$package" "$folder/root"
    rm "$package"
done

# Debian writes the addresses of matplotlib's files into its source.
sed -i -E "s,/(usr/share|etc)/matplotlib,$folder/root&," \
    "$folder/root/usr/lib/python3/dist-packages/matplotlib/__init__.py"

# Debian's versions of these are too old, and they are pure Python.
"$host_python" -m pip install --quiet --constraint constraints.txt --no-deps --upgrade \
    --platform any --only-binary :all: --target "$folder/pure" chardet narwhals

usr=$folder/root/usr
lib=$usr/lib/i386-linux-gnu
cat >"$folder/python" <<END
#!/bin/sh
export PYTHONHOME="$usr" PYTHONPATH="\${PYTHONPATH:+\$PYTHONPATH:}$folder/pure"
exec "$lib/ld-linux.so.2" --library-path "$lib:$lib/openblas-serial" "$usr/bin/python3" "\$@"
END
chmod +x "$folder/python"
