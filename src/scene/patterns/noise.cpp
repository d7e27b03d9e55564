// Octaves of gradient noise on a lattice that wraps, so the image tiles.
#include <cmath>
#include <span>

#include "number/hash.hpp"
#include "scene/patterns/painter.hpp"

namespace assay {
namespace {

float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

// Where the centres of a side's pixels fall among its cells.
struct LatticeAxis {
  LatticeAxis(int pixels, int cell_count) : cells(cell_count), cell(pixels), offset(pixels), weight(pixels) {
    for (int p = 0; p < pixels; ++p) {
      const std::int64_t place = (2 * std::int64_t{p} + 1) * cells;
      cell[p] = static_cast<int>(place / (2 * pixels));
      offset[p] = static_cast<float>(place % (2 * pixels)) / static_cast<float>(2 * pixels);
      weight[p] = fade(offset[p]);
    }
  }

  int cells;
  std::vector<int> cell;
  std::vector<float> offset;
  std::vector<float> weight;
};

struct Octave {
  LatticeAxis across;
  LatticeAxis down;
  float amplitude;

  // Each of these gives a row of values from about -1 to 1.
  void blocks(std::uint32_t seed, int y, std::span<float> values) const {
    const std::uint32_t row = hash(seed + down.cell[y]);
    for (std::size_t x = 0; x < values.size(); ++x)
      values[x] = 2 * unit_float(hash(row + across.cell[x])) - 1;
  }

  // Along one row, the blend of a lattice column's two gradients is a line: slope * dx + level.
  void gradients(std::uint32_t seed, int y, std::span<float> values) const {
    const std::uint32_t upper = hash(seed + down.cell[y]);
    const std::uint32_t lower = hash(seed + (down.cell[y] + 1) % down.cells);
    const float dy = down.offset[y];
    const float weight = down.weight[y];
    const auto part = [](std::uint32_t bits) {
      return (static_cast<float>(static_cast<int>(bits & 0xffff)) - 32767.5F) * (1.7F / 32768);
    };
    std::vector<Float2> lines(across.cells + 1);
    for (int column = 0; column < across.cells; ++column) {
      const std::uint32_t a = hash(upper + column);
      const std::uint32_t b = hash(lower + column);
      lines[column] = {part(a) * (1 - weight) + part(b) * weight,
                       part(a >> 16) * dy * (1 - weight) + part(b >> 16) * (dy - 1) * weight};
    }
    lines.back() = lines.front();
    for (std::size_t x = 0; x < values.size(); ++x) {
      const Float2& left = lines[across.cell[x]];
      const Float2& right = lines[across.cell[x] + 1];
      const float from_left = left[0] * across.offset[x] + left[1];
      values[x] = from_left + (right[0] * (across.offset[x] - 1) + right[1] - from_left) * across.weight[x];
    }
  }
};

class NoisePainter {
 public:
  NoisePainter(const Value& keys, Size size)
      : ramp_(keys["colors"], {{0, 0, 0, 1}, {1, 1, 1, 1}}),
        range_(keys["range"].vec2(0)),
        seed_(hash(static_cast<std::uint32_t>(keys["seed"].integer(0)))),
        channels_(keys["channels"].integer(0)),
        smooth_(keys["smooth"].flag()),
        ridged_(keys["ridged"].flag()) {
    if (range_[0] == range_[1]) keys["range"].fail("the two ends of range must differ");
    Size cells = cells_of(keys["cells"], size);
    float amplitude = 1;
    // An octave finer than the pixels would only alias.
    do {
      octaves_.push_back({{size.width, cells.width}, {size.height, cells.height}, amplitude});
      total_amplitude_ += amplitude;
      amplitude *= keys["gain"].number(0);
      cells = {2 * cells.width, 2 * cells.height};
    } while (std::ssize(octaves_) < keys["octaves"].integer(0) &&
             (cells.width <= size.width || cells.height <= size.height));
  }

  void operator()(int y, std::span<Color> row) const {
    for (int channel = 0; channel < channels_; ++channel) {
      const std::vector<float> values = field(channel, y, row.size());
      for (std::size_t x = 0; x < row.size(); ++x) {
        const Color color = ramp_.at(values[x]);
        if (channel == 0) row[x] = color;
        row[x][channel] = color[channel];
      }
    }
  }

 private:
  // With range_ stretched to 0 to 1.
  [[nodiscard]] std::vector<float> field(int channel, int y, std::size_t width) const {
    std::vector<float> sum(width);
    std::vector<float> values(width);
    std::uint32_t seed = hash(seed_ + channel);
    for (const Octave& octave : octaves_) {
      seed = hash(seed + 1);
      smooth_ ? octave.gradients(seed, y, values) : octave.blocks(seed, y, values);
      const float amplitude = octave.amplitude / total_amplitude_;
      for (std::size_t x = 0; x < width; ++x)
        sum[x] += amplitude * (ridged_ ? 1 - std::abs(values[x]) : 0.5F + 0.5F * values[x]);
    }
    const float low = range_[0];
    const float stretch = 1 / (range_[1] - low);
    for (float& value : sum) value = (value - low) * stretch;
    return sum;
  }

  Ramp ramp_;
  Float2 range_;
  std::uint32_t seed_;
  int channels_;
  bool smooth_;
  bool ridged_;
  std::vector<Octave> octaves_;
  float total_amplitude_ = 0;
};

}  // namespace

Pattern noise_pattern() {
  return {
      param::table(
          "noise", "A pattern of integer-hash noise, which tiles. Its values centre on 0.5.",
          {cells_parameter(),
           param::integer("octaves", "Each has twice the cells of the one before.").within(1, 12).or_else(1),
           param::number("gain", "Each octave's strength against the one before.").within(0, 4).or_else(0.5),
           seed_parameter(),
           param::flag("smooth", "Gradient noise. Otherwise each cell has one random value.").or_else(true),
           param::flag("ridged", "Folds each octave into sharp crests at 1."),
           param::integer("channels", "How many channels, from red on, get noise of their own.")
               .within(1, 4)
               .or_else(1),
           param::vec2("range", "The values that get the first and last colours. Narrow it for contrast.")
               .or_else({0, 1}),
           colors_parameter("Evenly spaced. The default is black to white.")}),
      [](const Value& keys, Size size) -> Painter { return NoisePainter(keys, size); }};
}

}  // namespace assay
