// What clients do, and what must come of it. To add a workload, list it in make_workloads().
#pragma once

#include "match/catalog.h"
#include "match/room_state.h"
#include "services/handlers/directory.h"
#include "sim/client.h"
#include "sim/playbook.h"
#include "store/sql.h"

namespace parlor::sim {

struct Scene {
  Schedule& schedule;
  store::Sql& disk;
  const match::Catalog& games;
  std::vector<const Playbook*> match_games;  // those that this seed plays
  bool views_may_lag;                        // the output limit is so low that clients often count as slow readers
};

class Workload {
 public:
  virtual ~Workload() = default;

  /// Offered to each ready client, many times a second.
  virtual void act(Client& client) = 0;

  /// Each state of each room on the disk, in order. See Replica::Changed.
  virtual void committed(const match::RoomState& /*table*/, const match::Input* /*cause*/) {}
  /// After committed() has been called for all that a transaction wrote.
  virtual void transaction_ended() {}
  virtual void heard(const Client& /*client*/, std::string_view /*topic*/, Node /*data*/) {}
  /// What the server has yet to do unasked for a client that has been quiet since then. Empty if nothing.
  virtual std::string owed_to(const Client& /*client*/, Millis /*since*/) { return ""; }
  /// Once every client, session and room is gone.
  virtual void audit() {}
  /// Whether what this workload did may have ended the client's session.
  virtual bool may_have_evicted(const Client& /*client*/) const { return false; }
};

std::unique_ptr<Workload> account_workload(const Scene& scene);
std::unique_ptr<Workload> handler_workload(const Scene& scene);
std::unique_ptr<Workload> lobby_workload(const Scene& scene);
std::unique_ptr<Workload> match_workload(const Scene& scene);
std::unique_ptr<Workload> save_workload(const Scene& scene);
std::unique_ptr<Workload> tick_workload(const Scene& scene);
std::unique_ptr<Workload> world_workload(const Scene& scene);

/// Returns the handlers that handler_workload() calls.
const services::handlers::Directory& bank_handlers();

inline std::vector<std::unique_ptr<Workload>> make_workloads(const Scene& scene) {
  std::vector<std::unique_ptr<Workload>> workloads;
  for (const auto make : {account_workload, world_workload, lobby_workload, match_workload, save_workload,
                          tick_workload, handler_workload}) {
    workloads.push_back(make(scene));
  }
  return workloads;
}

}  // namespace parlor::sim
