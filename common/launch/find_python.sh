# Finds a Python, and runs the play.py that is given, with its options.
tried=""
for name in python3 python3.13 python3.12 python3.11 python; do
    python=$(command -v "$name") || continue
    tried="$tried $python"
    # Without Apple's developer tools, a Mac's own python3 is a stub that only offers to install them.
    if [ "$python" = /usr/bin/python3 ] && [ -x /usr/bin/xcode-select ]; then
        /usr/bin/xcode-select -p >/dev/null 2>&1 || continue
    fi
    "$python" -E -c 'import sys; sys.exit(sys.hexversion < 0x3070000)' 2>/dev/null && exec "$python" -E "$@"
done

log="${TMPDIR:-/tmp}/tumble-pack-$$.log"
echo "No Python 3.7 or later. Tried:${tried:- nothing}. PATH is $PATH" >"$log"
echo "Tumble Pack needs Python, and this computer has none that it can use." >&2
echo "Install Python 3.13 from python.org/downloads (it is free), and then double-click this file again." >&2
echo "The details are in $log" >&2
exit 1
