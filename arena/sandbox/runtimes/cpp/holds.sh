# Prints the compiler's version and the libraries that were asked for, one on each line.

echo "g++ $(g++ -dumpfullversion)"
echo make
apt-mark showmanual '.*-dev$' | xargs dpkg-query --show --showformat '${Package} ${source:Upstream-Version}\n'
