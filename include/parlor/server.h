// A server of your own: Parlor's whole command line, with your games and routes beside the built-in ones.
//
//   int main(int argc, char** argv) {
//     parlor::Server server;
//     server.add_game<MyGame>();
//     server.routes.add("daily.claim", claim);
//     return server.run(argc, argv);
//   }
#pragma once

#include "parlor/routes.h"
#include "parlor/rules_of.h"

namespace parlor {

class Server {
 public:
  /// `files` are the game's data tables, if it reads any. The flag `--tables` can replace them.
  template <class Game>
  void add_game(Files files = {}) {
    games_.emplace_back([files = std::move(files)] { return rules_of<Game>(files); });
  }

  /// Does what the arguments say, such as `serve`, and returns the exit status. Errors go to standard error.
  int run(int argc, char** argv) const;

  Routes routes;

 private:
  std::vector<std::function<std::shared_ptr<const Rules>()>> games_;
};

}  // namespace parlor
