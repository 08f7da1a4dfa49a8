#pragma once

#include <typeindex>

#include "journal/outbox.h"
#include "protocol/route_description.h"
#include "services/call.h"
#include "services/settings.h"
#include "store/schema.h"

namespace parlor::services {

class SeatDataSource;

enum class Who { signed_in, anyone };

struct Route {
  std::function<void(const Request&, Node args)> run;
  RouteDescription (*describe)(std::string_view name);
};

struct Notify {
  std::string_view name;
  std::function<void(const Request&, Node data)> run;  // It throws BadValue for data that does not fit.
  Type (*data_type)();
};

/// All that the services of a server offer. Each folder in services/ has a function `void install(Registry&)`, which
/// the build finds by itself. After those have run, the registry is constant, and all threads share it.
class Registry {
 public:
  using OnPlayer = std::function<void(store::Sql&, std::string_view player)>;
  using PlayerTest = std::function<bool(store::Sql&, std::string_view player)>;
  using OnRename = std::function<void(store::Sql&, const Player& renamed)>;
  /// It deletes a little of what has expired, and returns whether there may be more.
  using Sweep = std::function<bool(store::Sql&, Millis now)>;

  /// It does one task: see TaskRunner::Run. It must not call `done` at once.
  using RunTask = std::function<void(LoopContext&, const store::TaskRef&, store::Done done)>;

  explicit Registry(const Settings& chosen) : settings(chosen) {}
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;

  const Settings settings;
  store::Schema schema;

  // A service's install() calls these.

  /// Declares a call. The handler's signature gives its types, from which the SDKs' calls are generated too. Arguments
  /// that do not fit are refused before the handler runs.
  template <class Result, class Args>
  void add_route(std::string_view name, void (*handler)(Call<Result>, const Args&), Who who = Who::signed_in) {
    add_typed_route<Result, Args>(name, handler, who);
  }

  /// Declares a call that a method of the shared object `Service` takes.
  template <class Service, class Result, class Args>
  void add_route(std::string_view name, void (Service::*handler)(Call<Result>, const Args&), Who who = Who::signed_in) {
    add_typed_route<Result, Args>(name, std::bind_front(handler, &shared<Service>()), who);
  }

  /// Declares a message that gets no reply. The handler's signature gives the type of its data.
  template <class Args>
  void add_notify(std::string_view name, void (*handler)(const Request&, Args)) {
    add({name, [handler](const Request& request, Node data) { handler(request, decode<Args>(data)); }, type_of<Args>});
  }

  /// Has a player's rows deleted with the player. The table must have the column `player`.
  void delete_with_player(std::string_view table);
  void on_delete_player(OnPlayer handler) { on_delete_player_.push_back(std::move(handler)); }
  /// A guest does not expire for as long as it passes this test.
  void keep_guest_if(PlayerTest test) { reasons_to_keep_guest_.push_back(std::move(test)); }
  void on_rename(OnRename handler) { on_rename_.push_back(std::move(handler)); }
  void on_sweep(Sweep sweep) { sweeps_.push_back(std::move(sweep)); }
  void on_loop_start(std::function<void(LoopContext&)> start) { on_loop_start_.push_back(std::move(start)); }
  void on_task(store::TaskKind kind, RunTask run) { task_kinds_.emplace(kind, std::move(run)); }
  void add_seat_data_source(SeatDataSource& source) { seat_data_sources_.push_back(&source); }

  /// The handler runs once for each announcement of that type, in the transaction that takes it from the outbox.
  template <class Announcement>
  void on_announcement(void (*handler)(store::Sql&, const Announcement&)) {
    on_announcement_.emplace_back([handler](store::Sql& sql, const journal::Announcement& any) {
      if (const auto* announcement = std::get_if<Announcement>(&any)) handler(sql, *announcement);
    });
  }

  /// Returns the server's one `Service`, which is made from this registry when it is first asked for. Services and
  /// frontends ask for it while they are set up, and keep the reference.
  template <class Service>
  Service& shared() {
    std::shared_ptr<void>& service = shared_[typeid(Service)];
    if (!service) service = std::make_shared<Service>(*this);
    return *static_cast<Service*>(service.get());
  }

  // The rest of the server calls these.

  const Route* find_route(std::string_view name) const;
  const Notify* find_notify(std::string_view name) const;
  /// They come in the order of their names.
  std::vector<RouteDescription> describe_routes() const;

  void start_loop(LoopContext& context) const;
  void delete_player(store::Sql& sql, std::string_view player) const;
  bool keeps_guest(store::Sql& sql, std::string_view guest) const;
  void rename_player(store::Sql& sql, const Player& renamed) const;
  void apply(store::Sql& sql, const journal::Announcement& announcement) const;
  void run_task(LoopContext& context, const store::TaskRef& task, store::Done done) const {
    task_kinds_.at(task.kind)(context, task, std::move(done));
  }
  const std::vector<SeatDataSource*>& seat_data_sources() const { return seat_data_sources_; }
  const std::vector<Sweep>& sweeps() const { return sweeps_; }

 private:
  template <class Result, class Args, class Handler>
  void add_typed_route(std::string_view name, Handler handler, Who who) {
    const auto run = [handler, who](const Request& request, Node given) {
      Args args;
      try {
        args = decode<Args>(given);
      } catch (const BadValue& error) {
        return request.refuse(bad_argument(error.what()));
      }
      if (who == Who::signed_in && !request.session.identity()) return request.refuse(unauthenticated());
      handler(Call<Result>(request), args);
    };
    const auto describe = [](std::string_view route) {
      return RouteDescription{std::string(route), type_of<Args>(), type_of<Result>()};
    };
    add(name, {run, describe});
  }

  void add(std::string_view name, Route route);
  void add(Notify notify);

  std::map<std::type_index, std::shared_ptr<void>> shared_;
  boost::unordered_flat_map<std::string_view, Route> routes_;
  std::vector<Notify> notifies_;
  std::vector<OnPlayer> on_delete_player_;
  std::vector<PlayerTest> reasons_to_keep_guest_;
  std::vector<OnRename> on_rename_;
  std::vector<Sweep> sweeps_;
  std::map<store::TaskKind, RunTask> task_kinds_;
  std::vector<SeatDataSource*> seat_data_sources_;
  std::vector<std::function<void(LoopContext&)>> on_loop_start_;
  std::vector<std::function<void(store::Sql&, const journal::Announcement&)>> on_announcement_;
};

}  // namespace parlor::services
