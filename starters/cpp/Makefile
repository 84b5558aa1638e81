CXXFLAGS ?= -O2 -Wall
COMPILE = $(CXX) -std=c++17 $(CXXFLAGS) -Ibuild $(shell pkg-config --cflags grpc++ protobuf)

SOURCES := $(sort $(wildcard *.cc))
HEADERS := $(sort $(wildcard *.h))
PROTOS := $(wildcard proto/arena/v1/*.proto)
PROTOCOL := $(PROTOS:proto/%.proto=build/%.pb.o) build/arena/v1/bot.grpc.pb.o

build/bot: $(SOURCES:%.cc=build/%.o) $(PROTOCOL) build/label.cc
	$(COMPILE) $^ $(shell pkg-config --libs grpc++ protobuf) -o $@

build/%.o: %.cc $(HEADERS) build/generated
	$(COMPILE) -c $< -o $@

build/label.cc: $(SOURCES) $(HEADERS) build/generated
	echo "const char* kLabel = \"$$(cat $(SOURCES) $(HEADERS) | cksum | cut -d ' ' -f 1)\";" > $@

$(PROTOCOL): %.o: build/generated
	$(COMPILE) -c $*.cc -o $@

build/generated: $(PROTOS)
	mkdir -p build
	protoc -I proto --cpp_out=build $^
	protoc -I proto --grpc_out=build --plugin=protoc-gen-grpc=$$(command -v grpc_cpp_plugin) \
		proto/arena/v1/bot.proto
	touch $@
