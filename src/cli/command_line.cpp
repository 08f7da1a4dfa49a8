#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <climits>
#include <cmath>
#include <iostream>

#include "base/text.h"
#include "cli/admin_operations.h"
#include "cli/build_games.h"
#include "cli/double_click.h"
#include "cli/generate_code.h"
#include "cli/import.h"
#include "cli/loadtest/loadtest.h"
#include "cli/new_game.h"
#include "cli/serve.h"
#include "cli/settings_parser.h"
#include "cli/tables.h"
#include "cli/test_games.h"
#include "cli/tools.h"
#include "host/admin_secret.h"
#include "host/built_in_games.h"
#include "host/dialects.h"
#include "host/server_core.h"
#include "parlor/server.h"
#include "platform/console.h"

namespace parlor::cli {
namespace {

/// The games and routes that are compiled into the program.
struct Compiled {
  match::Catalog games;
  const Routes& routes;

  host::Content content() const { return host::Content(games, routes); }
};

struct ServeFlags {
  host::Settings settings;
  std::string config;
  std::vector<std::string> overrides;
  std::string tables;
  ServeOptions options;
};

/// Error messages repeat the arguments, and a misplaced database URL has a password in it.
std::string without_urls(std::string error_text) {
  constexpr std::string_view after_scheme = "://";
  const std::size_t found = error_text.find(after_scheme);
  if (found == std::string::npos) return error_text;
  const std::size_t start = found + after_scheme.size();
  const bool has_user = error_text.find('@', start) != std::string::npos;
  // The message is about a page's origin.
  if (!has_user && error_text.find("https://") != std::string::npos) return error_text;
  const std::size_t host = has_user ? error_text.rfind('@') : start;
  return error_text.replace(start, error_text.find_first_of(" \n", host) - start, "...");
}

/// CLI11's own validator would say that 0.5 is not in the range.
CLI::Validator whole(int least, int most) {
  const auto check = [=](std::string& text) {
    return CLI::Range(least, most)(text).empty() ? ""
                                                 : fmt::format("expected a whole number from {} to {}", least, most);
  };
  return {check, ""};
}

/// Removes everything from the URL that could be a password or a token.
std::string without_credentials(std::string url) {
  const std::size_t end = url.rfind('@');
  const std::size_t start = url.find("://") < end ? url.find("://") + 3 : 0;
  if (end != std::string::npos) url.replace(start, end - start, "...");
  return url.substr(0, url.find('?'));
}

/// Fills in the flags that were left out. CLI11's own way would also check the variables of every other command.
void fill_from_environment(CLI::App& command) {
  for (const std::string_view name : flags_with_variables) {
    CLI::Option* flag = command.get_option_no_throw(fmt::format("--{}", name));
    const std::string value = flag && flag->count() == 0 ? read_variable(variable_for(name)) : "";
    if (value.empty()) continue;
    try {
      if (flag->get_expected_max() == 1) {
        flag->add_result(value);
      } else {
        for (const std::string& item : CLI::detail::split(value, ',')) flag->add_result(CLI::detail::trim_copy(item));
      }
      flag->run_callback();
    } catch (const CLI::Error& error) {
      throw host::SetupError(variable_for(name) + " for " + error.what());
    }
  }
}

void add_data_flag(CLI::App& command, store::Location& location) {
  command
      .add_option("--data", location.data,
                  "The folder of the SQLite database and the admin secret (default: ./parlor-data)")
      ->option_text("DIR")
      ->check([](const std::string& dir) { return dir.find("://") == std::string::npos ? "" : "a URL is no folder"; });
}

void add_database_flags(CLI::App& command, store::Location& location) {
  add_data_flag(command, location);
  command.add_option("--database", location.url, "mysql://user:password@host:port/name, in place of SQLite")
      ->option_text("URL");
}

void add_tables_command(CLI::App& program, const Compiled& compiled) {
  const auto folder = std::make_shared<std::string>();
  CLI::App& command = *program.add_subcommand("tables", "Write the built-in data tables, to edit for serve --tables");
  command.add_option("DIR", *folder, "It gets a subfolder for each game that has tables")->required();
  command.callback([folder, &compiled] { write_tables(compiled.games, *folder); });
}

void add_games_flag(CLI::App& command, std::filesystem::path& folder) {
  command
      .add_option("--games", folder, "Games in C# or Lua: a folder with one in each subfolder, or one game's folder")
      ->option_text("DIR");
}

void add_new_command(CLI::App& program, const Compiled& compiled) {
  const auto flags = std::make_shared<std::pair<std::filesystem::path, std::string>>();
  CLI::App& command = *program.add_subcommand("new", "Write a starter game, named after its folder");
  command.add_option("DIR", flags->first, "The folder to make")->required();
  command.add_option("--lang", flags->second, "The language: csharp, lua or cpp")
      ->option_text("NAME")
      ->required()
      ->transform(CLI::IsMember({"csharp", "lua", "cpp"}, CLI::ignore_case));
  command.callback([flags, &compiled] { write_new_game(compiled.content(), flags->first, flags->second); });
}

void add_build_command(CLI::App& program, const Compiled& compiled) {
  const auto flags = std::make_shared<std::pair<std::filesystem::path, std::filesystem::path>>();
  CLI::App& command = *program.add_subcommand("build", "Compile games in C# for a server that has no .NET SDK");
  command.add_option("DIR", flags->first, "The game's folder, or a folder of games")->required();
  command.add_option("--out", flags->second, "It gets a subfolder for each game")->option_text("DIR")->required();
  command.callback([flags, &compiled] { build_games(compiled.content(), flags->first, flags->second); });
}

void add_test_command(CLI::App& program, const Compiled& compiled) {
  const auto flags = std::make_shared<TestFlags>();
  CLI::App& command = *program.add_subcommand("test", "Run a game and its handlers at random, and check them");
  command.add_option("DIR", flags->folder, "The game's folder, or a folder of games")->required();
  command.add_option("--seed", flags->seed, "The seed of the first playout (default: 1)")->option_text("N");
  command.add_option("--playouts", flags->playouts, "How many rooms to play in (default: 100)")
      ->option_text("N")
      ->check(whole(1, 1'000'000));
  command.add_flag("--skip-routes", flags->skips_routes, "Run no handlers, as when their SQL is for MySQL");
  command.callback([flags, &compiled] { test_games(compiled.content(), *flags); });
}

void add_loadtest_command(CLI::App& program, const Compiled& compiled) {
  const auto flags = std::make_shared<loadtest::Flags>();
  CLI::App& command = *program.add_subcommand("loadtest", "Load a running server with simulated players");
  const auto option = [&](const char* name, const char* value, auto& target, const char* meaning) {
    return command.add_option(name, target, meaning)->option_text(value);
  };
  command.add_option("ADDRESS", flags->address, "Its tcp port: HOST:PORT or tls://HOST:PORT (default: localhost:7421)");
  option("--game", "NAME", flags->game, "The game to play")->required();
  add_games_flag(command, flags->games_folder);
  option("--options", "JSON", flags->options, "The options of each room, or in a world of each character");
  option("--args", "JSON", flags->entry_args, "What each player gives to the game's on_enter");
  option("--seats", "N", flags->seats, "The players in each room (default: as many as it has seats)")
      ->check(whole(1, max_seats));
  option("--client-version", "VERSION", flags->client_version, "For a server that has client.min_version");
  option("--players", "N", flags->players, "How many, rounded up to fill their rooms (default: 60)")
      ->check(whole(1, 1'000'000));
  option("--ramp", "SECONDS", flags->ramp_seconds, "The time over which they arrive (default: 5)")
      ->check(whole(0, 86'400));
  option("--duration", "SECONDS", flags->seconds, "How long to measure after that (default: 30)")
      ->check(whole(1, 604'800));
  option("--rate", "N", flags->rate, "Commands and signals a second, at most, from each (default: 1)")
      ->check(CLI::Range(0.001, 1000.0))
      ->check([](const std::string& rate) { return std::isnan(std::stod(rate)) ? "it must be a number" : ""; });
  option("--ca", "FILE", flags->authority, "Trust this authority's certificate, in place of the system's")
      ->check(CLI::ExistingFile);
  command.add_flag("--json", flags->json, "Print the report as JSON");
  command.footer("Start the server with --unthrottled and this machine's address, and with data that you can discard.");
  command.callback(
      [flags, &compiled] { loadtest::run(compiled.content().with_games(flags->games_folder).games(), *flags); });
}

void add_backup_command(CLI::App& program) {
  const auto flags = std::make_shared<std::pair<store::Location, std::string>>();
  CLI::App& command = *program.add_subcommand("backup", "Copy the SQLite database, safely even while a server runs");
  command.add_option("FILE", flags->second, "The copy to make")->required();
  add_database_flags(command, flags->first);
  command.get_option("--database")->group("");  // The flag exists only so that PARLOR_DATABASE is noticed.
  command.footer("To restore, put the copy in an empty folder as parlor.db, and serve with that folder as --data.");
  command.callback([flags, &command] {
    fill_from_environment(command);
    back_up(flags->first, flags->second);
  });
}

void add_replay_command(CLI::App& program, const Compiled& compiled) {
  struct Flags {
    store::Location database;
    std::filesystem::path games_folder;
    std::string match;
  };
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = *program.add_subcommand("replay", "Run a finished match again, and check how it ends");
  command.add_option("MATCH", flags->match, "The match's id")->required();
  add_database_flags(command, flags->database);
  add_games_flag(command, flags->games_folder);
  command.callback([flags, &command, &compiled] {
    fill_from_environment(command);
    check_replay(flags->database, compiled.content().with_games(flags->games_folder).games(), flags->match);
  });
}

void add_codegen_command(CLI::App& program, const Compiled& compiled) {
  const auto flags = std::make_shared<CodegenFlags>();
  CLI::App& command = *program.add_subcommand("codegen", "Write the games' types and your routes' calls for a client");
  command.add_option("--lang", flags->language, "The language: csharp or typescript")
      ->option_text("NAME")
      ->required()
      ->transform(CLI::IsMember({"csharp", "typescript"}, CLI::ignore_case));
  command.add_option("--game", flags->games, "Only this game or module of routes; repeats (default: all)")
      ->option_text("NAME");
  add_games_flag(command, flags->games_folder);
  command.add_option("--out", flags->out, "The folder that gets the files (default: ., or a C# game's own Generated)")
      ->option_text("DIR");
  command.add_flag("--sdk", flags->sdk, "Write the built-in routes' calls instead, which the SDKs already have")
      ->excludes("--game");
  command.callback([flags, &compiled] { generate_code(compiled.content(), *flags); });
}

void add_import_command(CLI::App& program) {
  const auto flags = std::make_shared<ImportFlags>();
  CLI::App& command = *program.add_subcommand("import", "Bring in the accounts of a tutorial's server");
  command.add_option("TUTORIAL", "Whose tables they are")
      ->required()
      ->transform(CLI::IsMember({"jungle"}, CLI::ignore_case));
  command.add_option("URL", flags->source, "Its database, which is only read: mysql://user:password@host:port/name")
      ->required();
  add_database_flags(command, flags->destination);
  command.add_flag("--dry-run", flags->dry_run, "Report what would happen, and change nothing");
  command.callback([flags, &command] {
    fill_from_environment(command);
    import_jungle(*flags);
  });
}

void add_settings_flags(CLI::App& command, ServeFlags& flags) {
  command.add_option("--config", flags.config, "Settings, in TOML")->option_text("FILE")->check(CLI::ExistingFile);
  command.add_option("--set", flags.overrides, "One setting, which wins over --config and the environment; repeats")
      ->option_text("KEY=VALUE")
      ->allow_extra_args(false);
}

const host::Settings& load_settings(CLI::App& command, ServeFlags& flags) {
  fill_from_environment(command);
  if (!flags.config.empty()) load_settings_file(flags.settings, flags.config);
  for (const std::string& warning : load_environment(flags.settings)) std::cerr << "parlor: " << warning << '\n';
  for (const std::string& setting : flags.overrides) set_setting(flags.settings, setting);
  return flags.settings;
}

std::shared_ptr<ServeFlags> add_serve_flags(CLI::App& command) {
  auto flags = std::make_shared<ServeFlags>();
  host::Settings& settings = flags->settings;
  std::vector<std::string> dialects{"all"};
  for (const host::Dialect& dialect : host::known_dialects) dialects.emplace_back(dialect.name);

  const auto option = [&](const char* name, const char* value, auto& target, const std::string& meaning) {
    return command.add_option(name, target, meaning)->option_text(value)->allow_extra_args(false);
  };
  add_settings_flags(command, *flags);
  add_database_flags(command, settings.database);
  option("--cluster", "URL", settings.cluster_url, "nats://host:port, to be one node of several; needs --database");
  CLI::Option* bind = option("--bind", "ADDR", settings.bind, "The IP address to listen on (default: loopback)");
  command.add_flag("--lan", settings.lan, "Listen on every interface, print the LAN address, and answer discovery")
      ->excludes(bind);
  option("--threads", "N", settings.threads, "Event loops (default: one a core)")->check(whole(1, 256));
  option("--dialect", "NAME", settings.dialects,
         "Serve a tutorial's clients: " + CLI::detail::join(dialects, ", ") + "; repeats")
      ->transform(CLI::IsMember(dialects, CLI::ignore_case));
  option("--tables", "DIR", flags->tables, "Games' data tables, as `parlor tables` writes them")
      ->check(CLI::ExistingDirectory);
  add_games_flag(command, settings.games_folder);
  command.add_flag("--watch", settings.rooms.follow_edits, "Reload a game when it is saved, in running rooms too")
      ->needs("--games");
  option("--unthrottled", "CIDR", settings.unthrottled, "Addresses that are exempt from rate limits; repeats");
  command.add_flag("--trace", flags->options.trace, "Log every frame received, and why one did nothing");
  command.add_flag("--open", flags->options.opens_browser, "Open the web client in the browser, once serving");
  command.add_flag("--any-ports", settings.any_ports, "Let the system pick every port, whatever the settings say");
  option("--ready-file", "FILE", flags->options.ready_file,
         "Write the version, process id and ports here, once serving");
  command.add_option("--log-file", "Append all output to this file, also why the server could not start")
      ->option_text("FILE");
  option("--parent", "PID", flags->options.parent, "Stop when this process ends")->check(whole(1, INT_MAX));
  return flags;
}

void add_serve_command(CLI::App& program, const Compiled& compiled) {
  CLI::App& command = *program.add_subcommand("serve", "Run the server");
  const auto flags = add_serve_flags(command);
  // It takes effect before the other flags are checked, so that their errors are in the file too.
  command.get_option("--log-file")->trigger_on_parse()->each(use_log_file);
  command.footer(settings_help());
  command.callback([flags, &command, &compiled] {
    const host::Settings& settings = load_settings(command, *flags);
    const match::Catalog games =
        flags->tables.empty() ? compiled.games : with_tables(compiled.games, flags->tables, settings.tables_encoding);
    serve(settings, host::Content(games, compiled.routes), flags->options);
  });
}

void add_config_command(CLI::App& program) {
  CLI::App& command = *program.add_subcommand("config", "Print the settings that serve would have, without secrets");
  const auto flags = add_serve_flags(command);
  command.callback([flags, &command] {
    const std::string toml = as_toml(load_settings(command, *flags));
    for (const CLI::Option* flag : command.get_options()) {
      if (flag->check_name("--set")) continue;
      const bool is_url = flag->get_option_text() == "URL";
      for (const std::string& value : flag->results())
        std::cout << "# " << flag->get_name() << ' ' << quote(is_url ? without_credentials(value) : value) << '\n';
    }
    std::cout << toml << std::flush;
    flags->settings.check();
    if (!flags->settings.admin_secret.empty()) host::read_admin_secret(flags->settings);
  });
}

void add_admin_command(CLI::App& program) {
  const auto flags = std::make_shared<std::pair<ServeFlags, AdminCall>>();
  AdminCall& call = flags->second;
  CLI::App& command = *program.add_subcommand("admin", "Look into a running server, or act on it");
  command.require_subcommand(0, 1);
  add_settings_flags(command, flags->first);
  add_data_flag(command, flags->first.settings.database);
  command.add_option("--host", call.host, "Where the server is (default: admin.bind)")->option_text("HOST");
  command.add_option("--port", call.port, "Its admin port (default: ports.admin)")->option_text("N");
  command.footer("The secret is that of PARLOR_ADMIN_SECRET or the settings, or else the one in --data.");

  add_admin_operations(command, call);

  command.callback([flags, &command] {
    if (command.get_subcommands().empty())
      throw host::SetupError("name an operation; `parlor admin --help` lists them");
    flags->second.operation = command.get_subcommands().front()->get_name();
    call_admin(load_settings(command, flags->first), flags->second);
  });
}

int run_command(const Compiled& compiled, std::vector<std::string> arguments) {
  CLI::App program("Parlor, an authoritative multiplayer game server.", "parlor");
  program.allow_windows_style_options(false);  // A path may start with a slash on Windows too.
  program.set_version_flag("--version", PARLOR_VERSION);
  program.footer("`parlor COMMAND --help` lists a command's flags.");
  program.require_subcommand(0, 1);
  program.failure_message([](const CLI::App* command, const CLI::Error& error) {
    return without_urls(CLI::FailureMessage::simple(command, error));
  });
  add_serve_command(program, compiled);
  add_config_command(program);
  add_admin_command(program);
  add_tables_command(program, compiled);
  add_new_command(program, compiled);
  add_test_command(program, compiled);
  add_build_command(program, compiled);
  add_loadtest_command(program, compiled);
  add_backup_command(program);
  add_replay_command(program, compiled);
  add_codegen_command(program, compiled);
  add_import_command(program);
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    program.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error);
  }
  if (!program.get_subcommands().empty()) return 0;
  std::cerr << program.help();
  return 1;
}

/// Returns the exit status. Errors go to standard error.
int report_errors(const std::function<int()>& run) {
  try {
    return run();
  } catch (const store::SqlError& error) {
    std::cerr << "parlor: " << error.what() << '\n';  // Its only URL is an example.
  } catch (const std::exception& error) {
    std::cerr << "parlor: " << without_urls(error.what()) << '\n';
  }
  return 1;
}

}  // namespace
}  // namespace parlor::cli

int parlor::Server::run(int argc, char** argv) const {
  platform::prepare_console();
  const bool is_double_click = argc <= 1 && platform::has_own_window();
  const int status = cli::report_errors([&] {
    cli::Compiled compiled{host::built_in_games(), routes};
    for (const auto& make : games_) {
      const std::shared_ptr<const Rules> rules = make();
      if (host::may_replace_built_in(rules->info().name)) compiled.games.erase(std::string(rules->info().name));
      if (!compiled.games.emplace(rules->info().name, rules).second)
        throw host::SetupError("two games are named " + std::string(rules->info().name));
    }
    return cli::run_command(compiled,
                            is_double_click ? cli::prepare_double_click() : platform::utf8_arguments(argc, argv));
  });
  if (status != 0 && is_double_click) cli::wait_for_enter();
  return status;
}
