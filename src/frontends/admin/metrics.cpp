#include "frontends/admin/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace parlor::admin {
namespace {

class Sheet {
 public:
  /// A label's values have to be few, and never a client's choice.
  void gauge(const char* name, const char* help, auto amount, const prometheus::Labels& labels = {}) {
    prometheus::BuildGauge().Name(name).Help(help).Register(registry_).Add(labels).Set(static_cast<double>(amount));
  }

  void counter(const char* name, const char* help, auto amount, const prometheus::Labels& labels = {}) {
    prometheus::BuildCounter().Name(name).Help(help).Register(registry_).Add(labels).Increment(
        static_cast<double>(amount));
  }

  void histogram(const char* name, const char* help, const Histogram& durations) {
    prometheus::Histogram::BucketBoundaries bounds;
    for (const double bound_ms : Histogram::bounds_ms) bounds.push_back(bound_ms / 1000);
    std::vector<double> counts;
    for (const std::int64_t count : durations.counts) counts.push_back(static_cast<double>(count));
    prometheus::BuildHistogram()
        .Name(name)
        .Help(help)
        .Register(registry_)
        .Add({}, bounds)
        .ObserveMultiple(counts, durations.sum_ms / 1000);
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(registry_.Collect()); }

 private:
  prometheus::Registry registry_;
};

void add_handshakes(Sheet& sheet, const net::HandshakeCounts& counts) {
  const auto add = [&](const char* result, std::int64_t count) {
    sheet.counter("parlor_tls_handshakes_total", "TLS handshakes.", count, {{"result", result}});
  };
  add("full", counts.full);
  add("resumed", counts.resumed);
  add("refused", counts.refused);
}

void add_datagrams(Sheet& sheet, const net::DatagramCounts& counts) {
  sheet.gauge("parlor_udp_channels", "Connections that have opened a UDP channel.", counts.channels);
  sheet.counter("parlor_udp_received_total", "Datagrams that were accepted.", counts.received);
  sheet.counter("parlor_udp_received_bytes_total", "Bytes of those datagrams.", counts.received_bytes);
  sheet.counter("parlor_udp_sent_total", "Datagrams that were sent.", counts.sent);
  sheet.counter("parlor_udp_sent_bytes_total", "Bytes of those datagrams.", counts.sent_bytes);
  const auto add_dropped = [&](const char* reason, std::int64_t count) {
    sheet.counter("parlor_udp_dropped_total", "Datagrams that were dropped.", count, {{"reason", reason}});
  };
  add_dropped("wrong_size", counts.wrong_size);
  add_dropped("unknown_channel", counts.unknown_channel);
  add_dropped("replayed", counts.replayed);
  add_dropped("forged", counts.forged);
  add_dropped("throttled", counts.throttled);
}

}  // namespace

std::string as_prometheus_text(const Figures& node, Failures failing, const net::HandshakeCounts* handshakes) {
  Sheet sheet;
  sheet.gauge("parlor_ready", "1 while the node takes players.", node.ready);
  for (const auto& [frontend, links] : node.doors)
    sheet.gauge("parlor_players", "Players' connections.", links, {{"door", frontend}});
  sheet.gauge("parlor_links", "Open connections, on every port.", node.links);
  sheet.gauge("parlor_sessions", "Sessions, with those that wait for their client.", node.sessions);
  for (const auto& [game, rooms] : node.games)
    sheet.gauge("parlor_rooms", "Rooms, with sleeping worlds.", rooms, {{"game", game}});
  sheet.gauge("parlor_hogging_rooms", "Rooms that have hogged their loop in the last minute.", node.hogs.size());
  sheet.counter("parlor_received_bytes_total", "Bytes read from connections.", node.received_bytes);
  sheet.counter("parlor_sent_bytes_total", "Bytes written to connections.", node.sent_bytes);
  sheet.counter("parlor_link_holds_total", "Times that a connection was made to wait for a limit.", node.link_holds);
  add_datagrams(sheet, node.udp);
  const net::HandshakeCounts none;
  add_handshakes(sheet, handshakes ? *handshakes : none);
  sheet.histogram("parlor_tick_lateness_seconds", "How long after its time each tick began.", node.tick_lateness);
  sheet.histogram("parlor_commit_seconds", "How long a batch of writes took to be stored.", node.commit_time);
  sheet.counter("parlor_commit_failures_total", "Batches of writes that could not be stored.", node.commit_failures);
  sheet.counter("parlor_divergences_total", "Times that seats with frame sync were found to diverge.",
                node.divergences);
  sheet.counter("parlor_disputed_matches_total", "Matches whose seats had no majority for a result.",
                node.disputed_matches);
  sheet.gauge("parlor_failing_tasks", "Hooks and requests of the cluster that have failed and are kept.",
              failing.tasks);
  sheet.gauge("parlor_failing_jobs", "Jobs whose last run has failed.", failing.jobs);
  sheet.gauge("parlor_cluster_shards", "Shards whose rooms the node runs.", node.cluster_shards);
  sheet.counter("parlor_cluster_renewals_total", "Renewals of the node's lease.", node.cluster_renewals);
  sheet.counter("parlor_cluster_sent_bytes_total", "Bytes sent to other nodes.", node.cluster_sent_bytes);
  sheet.counter("parlor_cluster_malformed_total", "Cluster messages that were dropped as malformed.",
                node.cluster_malformed);
  return sheet.text();
}

}  // namespace parlor::admin
