# Tries each restriction from inside a container with the small limits of proof.py, and names those
# that hold.

# One stream keeps the lines whole and in order, and proof.py stops reading at the last.
exec 2>&1

holds() { echo "holds: $1"; }
status() { grep -q "^$1:[[:space:]]*$2\$" /proc/self/status; }
overfills() { head -c "$2" /dev/zero >"$1/filler"; local code=$?; rm -f "$1/filler"; ((code)); }

# Some kernels give every network these tunnels, which are down and lead nowhere.
idle='tunl0|ip6tnl0|sit0|ip_vti0|ip6_vti0|gre0|gretap0|erspan0|ip6gre0'
[[ $(grep : /proc/net/dev | grep -cvE "^ *(lo|$idle):") == 0 ]] && holds network
grep -qE '^[^ ]+ / [^ ]+ ro[, ]' /proc/mounts && holds root
((EUID)) && status CapEff '0*' && status CapBnd '0*' && holds user
# gVisor shows a kernel of its own, which tells neither of these.
[[ $(env -u OMP_NUM_THREADS nproc) == 1 || $1 == gvisor ]] && holds core
status NoNewPrivs 1 || [[ $1 == gvisor ]] && holds privileges
overfills /tmp 2M && overfills /work 2M && overfills /dev/shm 17M && holds files

# Last, because bash waits and tries again when it cannot fork. proof.py knows its complaint.
for _ in {1..40}; do sleep 30 & done
