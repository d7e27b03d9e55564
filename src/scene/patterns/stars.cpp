// A star field that tiles: many faint stars and a few bright ones.
#include <algorithm>
#include <cmath>

#include "number/hash.hpp"
#include "scene/patterns/painter.hpp"

namespace assay {
namespace {

struct Star {
  float x;
  float y;
  float reach;  // pixels
  Color color;
};

constexpr float reach_per_radius = 2;

// Sorted from the top down. One near the top or bottom is there twice, so that it wraps.
std::vector<Star> scatter_stars(const Value& keys, Size size) {
  const Ramp ramp(keys["colors"], {{1, 0.8F, 0.65F, 1}, {1, 1, 1, 1}, {0.7F, 0.8F, 1, 1}});
  const float largest = reach_per_radius * keys["radius"].number(0);
  std::uint32_t counter = hash(static_cast<std::uint32_t>(keys["seed"].integer(0)) + 1);
  const auto random = [&] { return unit_float(hash(++counter)); };
  std::vector<Star> stars;
  for (int left = keys["count"].integer(0); left > 0; --left) {
    Star star{random() * size.width, random() * size.height, 0, ramp.at(random())};
    const float rank = random();
    const float magnitude = rank * rank * rank * rank;
    star.reach = std::max(1.25F, largest * (0.35F + 0.65F * magnitude));
    for (float& channel : star.color) channel *= 0.2F + 0.4F * rank + 1.2F * magnitude;
    for (const int shift : {0, -size.height, size.height}) {
      const float y = star.y + shift;
      if (y > -star.reach && y < size.height + star.reach)
        stars.push_back({star.x, y, star.reach, star.color});
    }
  }
  std::ranges::stable_sort(stars, [](const Star& a, const Star& b) { return a.y < b.y; });
  return stars;
}

void add_star(const Star& star, float dy, std::span<Color> row) {
  const auto width = static_cast<int>(row.size());
  for (auto x = static_cast<int>(std::floor(star.x - star.reach)); x < star.x + star.reach; ++x) {
    const float dx = x + 0.5F - star.x;
    const float falloff = 1 - (dx * dx + dy * dy) / (star.reach * star.reach);
    if (falloff <= 0) continue;
    const float light = falloff * falloff * falloff;
    Color& pixel = row[(x % width + width) % width];
    for (int c = 0; c < 3; ++c) pixel[c] += star.color[c] * light;
    pixel[3] += (1 - pixel[3]) * std::min(star.color[3] * light, 1.0F);
  }
}

Painter paint_stars(const Value& keys, Size size) {
  const float reach = reach_per_radius * keys["radius"].number(0) + 2;
  return [stars = scatter_stars(keys, size), background = keys["background"].color(0), reach](
             int y, std::span<Color> row) {
    std::ranges::fill(row, background);
    const float centre = y + 0.5F;
    auto star =
        std::partition_point(stars.begin(), stars.end(), [&](const Star& s) { return s.y < centre - reach; });
    for (; star != stars.end() && star->y < centre + reach; ++star) {
      if (std::abs(centre - star->y) < star->reach) add_star(*star, centre - star->y, row);
    }
  };
}

}  // namespace

Pattern stars_pattern() {
  return {
      param::table(
          "stars", "A pattern of stars, which tiles.",
          {param::integer("count", "How many.").within(0, 1'000'000).or_else(1000),
           param::number("radius", "Of the brightest, in pixels.").above(0).at_most(32).or_else(1.5),
           seed_parameter(),
           colors_parameter("Each star takes a colour from along these. The default is warm to cool white."),
           param::color("background", "The stars' light is added to it.").or_else({0, 0, 0, 1})}),
      paint_stars};
}

}  // namespace assay
