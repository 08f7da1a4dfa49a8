// Weng and Lin, "A Bayesian Approximation Method for Online Ranking", JMLR 12 (2011): algorithm 1, the Bradley-Terry
// model with full pairing.
#pragma once

#include <vector>

namespace parlor::weng_lin {

struct Skill {
  /// This is not the usual 25, because a team is the sum of its players, and a larger team would start as the
  /// favourite.
  double mu = 0;
  double sigma = 25.0 / 3;
};

struct Competitor {
  Skill skill;
  int team = 0;
  int place = 0;  // This is the team's place. Lower is better, and equal places are a draw.
};

/// Returns each competitor's skill after the match. Each meeting of two teams counts with that weight.
std::vector<Skill> rate(const std::vector<Competitor>& competitors, double weight = 1);

}  // namespace parlor::weng_lin
