#include "stages/mesh/scatter.hpp"

#include "number/number.hpp"
#include "scene/model.hpp"

namespace assay {
namespace {

enum class Facing : std::uint8_t { random, upright, outward };

/// The standard distributions differ between libraries.
class Dice {
 public:
  explicit Dice(int seed) : state_(hash(static_cast<std::uint32_t>(seed))) {}

  float fraction() { return unit_float(hash(++state_)); }

  Float3 in_ball() {
    for (;;) {
      const Float3 point{2 * fraction() - 1, 2 * fraction() - 1, 2 * fraction() - 1};
      if (dot(point, point) <= 1) return point;
    }
  }

 private:
  std::uint32_t state_;
};

/// Turns +Y to `direction`.
Matrix pointing(const Float3& direction) {
  const Float3 y = normalize_or(direction, {0, 1, 0});
  const Float3 x = normalize_or(cross(y, {0, 0, 1}), {1, 0, 0});
  const Float3 z = cross(x, y);
  return {{{{x[0], x[1], x[2], 0}, {y[0], y[1], y[2], 0}, {z[0], z[1], z[2], 0}, {0, 0, 0, 1}}}};
}

}  // namespace

Parameter scatter_parameter() {
  return param::table(
             "scatter", "More copies, at seeded random places within the object.",
             {param::integer("count", "How many.").at_least(1).fixed(),
              param::vec3("radius", "Of the ellipsoid that they fill.").at_least(0).or_else({5, 5, 5}),
              param::vec3("size", "The scale of the largest copy.").at_least(0).or_else({1, 1, 1}),
              param::number("variation", "How much smaller the smallest is.").within(0, 1).or_else(0.6),
              param::choice("facing", "Where a copy's +Y points.", {"random", "upright", "outward"})
                  .or_else("random"),
              param::integer("seed", "Picks the arrangement.").fixed().or_else(0)})
      .optional();
}

void scatter_copies(const Value& scatter, float time, const std::function<void(const Matrix&)>& add) {
  const Float3 radius = scatter["radius"].vec3(time);
  const Float3 size = scatter["size"].vec3(time);
  const float variation = scatter["variation"].number(time);
  const auto facing = scatter["facing"].choice<Facing>();
  Dice dice(scatter["seed"].integer(time));
  for (int left = scatter["count"].integer(time); left > 0; --left) {
    const Float3 point = dice.in_ball();
    const Float3 position{point[0] * radius[0], point[1] * radius[1], point[2] * radius[2]};
    const Transform own{.rotation = {0, 360 * dice.fraction(), 0},
                        .scale = size * (1 - variation * dice.fraction())};
    const Float3 tumbled = dice.in_ball();
    Matrix copy = own.matrix();
    if (facing != Facing::upright) copy = pointing(facing == Facing::outward ? position : tumbled) * copy;
    copy.columns[3] = {position[0], position[1], position[2], 1};
    add(copy);
  }
}

}  // namespace assay
