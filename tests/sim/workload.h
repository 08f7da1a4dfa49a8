// What clients do, and what must come of it. To add a workload, list it in make_workloads().
#pragma once

#include "match/catalog.h"
#include "match/room_state.h"
#include "parlor/routes.h"
#include "sim/client.h"
#include "sim/playbook.h"
#include "store/sql.h"

namespace parlor::sim {

struct Scene {
  Schedule& schedule;
  store::Sql& disk;
  const match::Catalog& games;
  std::vector<const Playbook*> match_games;  // This seed plays these games.
  bool views_may_lag;                        // The output limit is so low that clients often count as slow readers.
  bool plant_double_payout;
};

class Workload {
 public:
  virtual ~Workload() = default;

  /// Adds the handlers that every server of this run has.
  virtual void add_routes(Routes& /*routes*/) {}

  /// It is called for each ready client, many times a second.
  virtual void act(Client& client) = 0;

  /// It is called for each state of each room on the disk, in order. See Replica::Changed.
  virtual void committed(const match::RoomState& /*state*/, const match::Input* /*cause*/) {}
  /// It is called after committed() has seen all that a transaction wrote.
  virtual void transaction_ended() {}
  virtual void heard(const Client& /*client*/, std::string_view /*topic*/, Node /*data*/) {}
  /// Returns what the server still has to do by itself for a client that has been quiet since then, or an empty text.
  virtual std::string owed_to(const Client& /*client*/, Millis /*since*/) { return ""; }
  /// It is called once every client, session and room is gone.
  virtual void audit() {}
  /// Returns whether this workload may have ended the client's session.
  virtual bool may_have_evicted(const Client& /*client*/) const { return false; }
  /// Returns whether this workload may have made a game throw.
  virtual bool may_have_broken_a_game() const { return false; }
};

std::unique_ptr<Workload> account_workload(const Scene& scene);
std::unique_ptr<Workload> coin_workload(const Scene& scene);
std::unique_ptr<Workload> frame_workload(const Scene& scene);
std::unique_ptr<Workload> handler_workload(const Scene& scene);
std::unique_ptr<Workload> job_workload(const Scene& scene);
std::unique_ptr<Workload> lobby_workload(const Scene& scene);
std::unique_ptr<Workload> match_workload(const Scene& scene);
std::unique_ptr<Workload> save_workload(const Scene& scene);
std::unique_ptr<Workload> table_workload(const Scene& scene);
std::unique_ptr<Workload> tick_workload(const Scene& scene);
std::unique_ptr<Workload> world_workload(const Scene& scene);

inline std::vector<std::unique_ptr<Workload>> make_workloads(const Scene& scene) {
  std::vector<std::unique_ptr<Workload>> workloads;
  for (const auto make :
       {account_workload, world_workload, coin_workload, frame_workload, lobby_workload, table_workload, match_workload,
        save_workload, tick_workload, handler_workload, job_workload}) {
    workloads.push_back(make(scene));
  }
  return workloads;
}

}  // namespace parlor::sim
