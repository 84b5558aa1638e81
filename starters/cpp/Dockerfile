FROM debian:bookworm-slim
WORKDIR /bot

RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        g++ make pkg-config libgrpc++-dev libprotobuf-dev protobuf-compiler-grpc \
    && rm -rf /var/lib/apt/lists/*
COPY . .
RUN make -j2

USER nobody
ENV HOST=0.0.0.0
EXPOSE 50051
CMD ["build/bot"]
