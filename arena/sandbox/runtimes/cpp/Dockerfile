FROM debian:bookworm-slim

RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends \
        ccache g++ libgrpc++-dev libprotobuf-dev make pkg-config protobuf-compiler-grpc socat \
    && rm -rf /var/lib/apt/lists/*

# The protocol takes a minute to compile. So it is done once, here, in the folder that bots get.
ENV PATH=/usr/lib/ccache:$PATH CCACHE_DIR=/opt/ccache CCACHE_TEMPDIR=/tmp
COPY starter /work/bot
RUN make --silent -j2 -C /work/bot && rm -rf /work && chmod -R a+rX /opt/ccache
ENV CCACHE_READONLY=1 CCACHE_NOSTATS=1

COPY holds.sh /opt/
RUN sed -i 's/\r$//' /opt/holds.sh
LABEL card-arena.holds="sh /opt/holds.sh"
