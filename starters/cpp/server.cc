// Serves bot.cc as arena.v1.BotService.

#include <grpcpp/grpcpp.h>

#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>

#include "arena/v1/bot.grpc.pb.h"
#include "bot.h"

using namespace arena::v1;

// Of the source, by the Makefile. A new label starts a new rating.
extern const char* kLabel;

namespace {

std::string Setting(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value ? value : otherwise;
}

// Takes as long wherever the two differ, so that timing gives nothing away.
bool SameSecret(grpc::string_ref given, const std::string& expected) {
  if (given.size() != expected.size()) return false;
  char difference = 0;
  for (size_t i = 0; i < expected.size(); ++i) difference |= given.data()[i] ^ expected[i];
  return difference == 0;
}

grpc::Status Admit(const grpc::ServerContext& context) {
  static const std::string secret = Setting("ARENA_BOT_SECRET");
  const auto& headers = context.client_metadata();
  const auto given = headers.find("authorization");
  if (secret.empty() || (given != headers.end() && SameSecret(given->second, "Bearer " + secret))) {
    return grpc::Status::OK;
  }
  return {grpc::StatusCode::UNAUTHENTICATED, "this bot needs its secret"};
}

class Bot final : public BotService::Service {
  grpc::Status Describe(grpc::ServerContext* context, const DescribeRequest*,
                        DescribeResponse* reply) override {
    if (auto status = Admit(*context); !status.ok()) return status;
    reply->set_name(kName);
    reply->set_label(kLabel);
    reply->set_claim_code(Setting("ARENA_CLAIM"));
    return grpc::Status::OK;
  }

  grpc::Status Decide(grpc::ServerContext* context, const DecideRequest* request,
                      DecideResponse* reply) override {
    if (auto status = Admit(*context); !status.ok()) return status;
    for (const Decision& decision : request->decisions()) {
      Answer* answer = reply->add_answers();
      answer->set_game_number(decision.game_number());
      answer->set_step(decision.step());
      try {
        answer->set_index(::Decide(decision));
      } catch (const std::exception& error) {
        std::cerr << error.what() << std::endl;
        answer->set_error(error.what());
      }
    }
    return grpc::Status::OK;
  }
};

}  // namespace

int main() {
  const std::string host = Setting("HOST", "127.0.0.1");
  const std::string address = host + ":" + Setting("PORT", "50051");
  Bot bot;
  int port = 0;
  grpc::ServerBuilder builder;
  // Or a second copy would share the port in silence, and answer half of the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddListeningPort(address, grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&bot);
  const auto server = builder.BuildAndStart();
  if (!server) {
    std::cerr << "Cannot listen on " << address << ": set PORT to a free port." << std::endl;
    return 2;
  }
  std::cout << kName << " (version " << kLabel << ") is listening on " << host << ":" << port
            << std::endl;
  server->Wait();
}
