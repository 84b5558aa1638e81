# The first process of a bot's container: bash -c "$(cat supervisor.sh)" bash MODE BYTES COMMAND...
#
# Standard input starts with BYTES of tar, which are the bot's folder. Then, by MODE:
#   build   COMMAND runs to its end, and the folder goes back as a tar on standard output
#   lines   COMMAND has standard input and output to itself
#   grpc    they are joined to the port on which COMMAND listens
# All else that is printed goes to standard error, where a NUL says that the limits were checked.
#
# The kernel holds the limits. This only names the one that was met, by an exit code that
# container.py knows. A bot that interferes can change nothing but the reason for its own forfeit.
# Once COMMAND runs, only builtins are used, since there may be no room for another process.

(($$ == 1)) || { echo "this runs only as the first process of a container" >&2; exit 2; }
mode=$1 bytes=$2
shift 2

has_counted() {
  local file name count
  for file in "${@:2}"; do
    [[ -r /sys/fs/cgroup/$file ]] || continue
    while read -r name count; do
      [[ $name == "$1" && $count != 0 ]] && return
    done <"/sys/fs/cgroup/$file"
  done
  return 1
}

is_full() { ! { echo >"$1/.arena"; } 2>/dev/null || ! : >"$1/.arena"; }

check_limits() {
  has_counted oom_kill memory.events memory/memory.oom_control && exit 201
  has_counted max pids.events pids/pids.events && exit 202
  is_full /tmp && exit 203
  is_full /work && exit 204
}

is_running() { kill -0 "$1" 2>/dev/null; }

# Nobody writes to this pipe, so reading it is a way to sleep.
mkfifo /tmp/.nap && exec 9<>/tmp/.nap && rm /tmp/.nap
mkdir /work/bot && cd /work/bot || exit
head -c "$bytes" | tar -x || { check_limits; exit 204; }
printf '\0' >&2

# As on the author's machine, a program in the folder may be named without its ./
[[ $1 != */* && -f $1 ]] && ! command -v "$1" >/dev/null && set -- "./$1" "${@:2}"
# A ZIP that was made on Windows marks no file as executable.
[[ $1 == */* && -O $1 && ! -x $1 ]] && chmod +x "$1"

if [[ $mode == lines ]]; then
  "$@" <&0 9<&- &
else
  if [[ $mode == grpc ]]; then
    # From any free port, one of its many tries might be given the bot's own, and reach itself.
    options="bind=$HOST:$((PORT - 1)),reuseaddr,nodelay,forever,interval=0.01"
    socat -t 0 STDIO "TCP4:$HOST:$PORT,$options" <&0 2>/dev/null 9<&- &
    bridge=$!
  fi
  "$@" </dev/null >&2 9<&- &
fi
program=$!

while is_running "$program"; do
  if [[ $bridge ]] && ! is_running "$bridge"; then
    # A program that is ending closes its port first.
    read -r -t 0.2 -u 9
    is_running "$program" || break
    check_limits
    exit 205
  fi
  check_limits
  printf '\0' >&2
  read -r -t 0.1 -u 9
done
wait "$program"
code=$?
check_limits
[[ $mode == build && $code == 0 ]] || exit "$code"
kill -KILL -1 2>/dev/null
exec tar -c .
