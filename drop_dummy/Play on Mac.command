#!/bin/sh
here=$(dirname "$0")
[ -d "$here/../common/launch" ] && exec /bin/sh "$here/../common/launch/find_python.sh" "$here/play.py" "$@"
log="${TMPDIR:-/tmp}/tumble-pack-$$.log"
echo "There is no common/launch beside $here" >"$log"
echo "The rest of the pack is missing. Unzip the whole zip file, and play from the new folder."
echo "The details are in $log"
exit 1
