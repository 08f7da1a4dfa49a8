#include "services/ratings/weng_lin.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace parlor::weng_lin {
namespace {

constexpr double beta = 25.0 / 6;   // This is the amount of luck in one performance.
constexpr double tau = 25.0 / 300;  // Uncertainty is added before each match, so that a veteran's rating still moves.
constexpr double kappa = 0.0001;    // A skill keeps at least this share of its variance.

struct Team {
  int place = 0;
  double mu = 0;
  double variance = 0;
  double omega = 0;
  double delta = 0;
};

double variance_of(const Skill& skill) { return skill.sigma * skill.sigma + tau * tau; }

void compare(Team& team, const Team& other) {
  const double c = std::sqrt(team.variance + other.variance + 2 * beta * beta);
  const double chance = 1 / (1 + std::exp((other.mu - team.mu) / c));
  const double won = team.place < other.place ? 1 : 0;
  const double score = team.place == other.place ? 0.5 : won;
  const double gamma = std::sqrt(team.variance) / c;
  team.omega += team.variance / c * (score - chance);
  team.delta += gamma * team.variance / (c * c) * chance * (1 - chance);
}

}  // namespace

std::vector<Skill> rate(const std::vector<Competitor>& competitors, double weight) {
  std::map<int, Team> teams;
  for (const auto& [skill, id, place] : competitors) {
    Team& team = teams[id];
    team.place = place;
    team.mu += skill.mu;
    team.variance += variance_of(skill);
  }
  for (auto& [id, team] : teams) {
    for (const auto& [other_id, other] : teams) {
      if (other_id != id) compare(team, other);
    }
  }

  std::vector<Skill> skills;
  for (const auto& [skill, id, place] : competitors) {
    const Team& team = teams[id];
    const double share = weight * variance_of(skill) / team.variance;
    skills.push_back(
        {skill.mu + share * team.omega, std::sqrt(variance_of(skill) * std::max(1 - share * team.delta, kappa))});
  }
  return skills;
}

}  // namespace parlor::weng_lin
