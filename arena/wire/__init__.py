"""Where the games meet protobuf and gRPC."""
