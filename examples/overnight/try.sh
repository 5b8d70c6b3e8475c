#!/bin/sh
# A night in a new repository under FOLDER, with stand-ins for the agent and the tracker.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
export PATH="$here/stand-ins:$PATH"
export GIT_AUTHOR_NAME=agent GIT_AUTHOR_EMAIL=agent@example.com
export GIT_COMMITTER_NAME=agent GIT_COMMITTER_EMAIL=agent@example.com
export TEST='test ! -e shop-4.txt' # The logo breaks the tests.

mkdir "${1:?give a new folder}"
cd "$1"
git init --quiet shop
git -C shop commit --quiet --allow-empty --message "Start"

sh "$here/night.sh" shop --budget usd=10 -- agent '{prompt}'

git -C shop log --format='merged: %s' HEAD..night
cat tracker.log
