#!/usr/bin/env bash
# usage: assemble.sh MANIFEST TREE REQUIRES LIBS
#
# Fills the folder TREE. Each line of the manifest is `ACTION FILE PATH`:
#   copy     puts the file at TREE/PATH
#   offer    makes a header known as PATH, in case another includes it
#   include  puts a header at TREE/include/PATH, with all that it includes
#   expand   fills in a template, and drops the `.in` from PATH
set -euo pipefail

manifest=$1 tree=$2 requires=$3 libs=$4

declare -A headers
while read -r action file path; do
  if [[ $action == offer || $action == include ]]; then headers[$path]=$file; fi
done <"$manifest"
version=$(sed -n 's/^#define XLIT_VERSION "\(.*\)"$/\1/p' "${headers[xla/version.h]}")

include() {
  local path=$1 next
  [[ -v headers[$path] && ! -e $tree/include/$path ]] || return 0
  install -D -m 644 "${headers[$path]}" "$tree/include/$path"
  while read -r next; do
    include "$next"
  done < <(sed -n 's/^#include "\([^"]*\)".*/\1/p' "${headers[$path]}")
}

while read -r action file path; do
  case $action in
    copy) install -D -m 644 "$file" "$tree/$path" ;;
    include) include "$path" ;;
    expand)
      sed -e "s|@VERSION@|$version|" -e "s|@REQUIRES@|$requires|" -e "s|@LIBS@|$libs|" "$file" |
        install -D -m 644 /dev/stdin "$tree/${path%.in}"
      ;;
  esac
done <"$manifest"
