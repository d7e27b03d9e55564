#include "judge/validate/tally.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "judge/heat_map.hpp"
#include "number/half.hpp"
#include "pipeline/envelope/envelope.hpp"

namespace assay {
namespace {

/// What each pixel of a row has in its worst channel.
struct RowVerdict {
  static constexpr int no_bounds = Tally::widest + 1;

  std::vector<int> widths;
  std::vector<int> outside;
};

/// Floats as they are, and the other formats as their codes.
void read_channel(const Image& image, int y, int channel, std::vector<float>& values) {
  const FormatInfo& info = info_of(image.format());
  const int bits = info.bits[channel];
  const int shift = info.first_bit(channel) % 32;
  const std::uint32_t* words = image.row(y, info.first_bit(channel) / 32);
  const auto fill = [&](const auto& decode) {
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = decode(words[i] >> shift & ~0U >> (32 - bits));
  };
  if (info.encoding != Encoding::floating) {
    fill([](std::uint32_t code) { return from_int(code); });
  } else if (bits == 32) {
    fill([](std::uint32_t code) { return from_bits(code); });
  } else {
    // The 10-bit and 11-bit floats are halves without a sign and the last few bits.
    fill([&](std::uint32_t code) { return from_half(bits == 16 ? code : code << (15 - bits)); });
  }
}

RowVerdict judge_row(const Envelope& envelope, const Image& pixels, int y, int channels) {
  const int count = pixels.width();
  RowVerdict row{std::vector<int>(count), std::vector<int>(count)};
  std::vector<float> low(count);
  std::vector<float> high(count);
  std::vector<float> values(count);
  const float codes_per_unit = is_float(envelope.format()) ? 255 : 1;
  for (int c = 0; c < std::min(channels, info_of(envelope.format()).channels); ++c) {
    read_channel(envelope.low(), y, c, low);
    read_channel(envelope.high(), y, c, high);
    read_channel(pixels, y, c, values);
    for (int i = 0; i < count; ++i) {
      const bool bounded = low[i] <= high[i];
      const float codes = low[i] < high[i] ? smaller((high[i] - low[i]) * codes_per_unit, Tally::widest) : 0;
      const int width = Tally::widest - static_cast<int>(Tally::widest - codes);
      row.widths[i] = std::max(row.widths[i], bounded ? width : RowVerdict::no_bounds);
      const bool inside = low[i] <= values[i] && values[i] <= high[i];  // which NaN is not
      row.outside[i] |= static_cast<int>(bounded && !inside);
    }
  }
  return row;
}

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  outside += other.outside;
  unbounded += other.unbounded;
  for (int width = 0; width <= widest; ++width) widths[width] += other.widths[width];
  return *this;
}

std::int64_t Tally::measured() const {
  return std::accumulate(widths.begin(), widths.end(), std::int64_t{0});
}

int Tally::width_within(double share) const {
  const double wanted = share * measured();
  int width = 0;
  for (double within = widths[0]; within < wanted && width < widest;) within += widths[++width];
  return width;
}

Tally tally_pixels(const Envelope& envelope, const Image& pixels, const Selection& selection, int threads) {
  std::vector<Tally> tallies(worker_count(threads));
  const bool whole = !selection.mask && !selection.region;
  parallel_for(pixels.height(), threads, [&](int y, int worker) {
    Tally& tally = tallies[worker];
    const RowVerdict row = judge_row(envelope, pixels, y, selection.channels());
    for (int x = 0; x < pixels.width(); ++x) {
      if (!whole && !selection.includes(x, y)) continue;
      tally.outside += row.outside[x];
      if (row.widths[x] == RowVerdict::no_bounds) {
        ++tally.unbounded;
      } else if (envelope.is_drawn(x, y)) {
        ++tally.widths[row.widths[x]];
      }
    }
  });
  Tally total;
  for (const Tally& tally : tallies) total += tally;
  return total;
}

PixelVerdicts judge_pixels(const Envelope& envelope, const Image& pixels, int channels, int threads) {
  constexpr float hottest_width = 16;
  PixelVerdicts verdicts{Image(pixels.size(), Format::r8), Image(pixels.size(), Format::r8),
                         Image(pixels.size(), Format::rgba8)};
  parallel_for(pixels.height(), threads, [&](int y, int /*worker*/) {
    const RowVerdict row = judge_row(envelope, pixels, y, channels);
    for (int x = 0; x < pixels.width(); ++x) {
      const int width = row.widths[x];
      verdicts.outside.row(y)[x] = row.outside[x];
      verdicts.unbounded.row(y)[x] = width == RowVerdict::no_bounds ? 1 : 0;
      verdicts.width_map.row(y)[x] = width == RowVerdict::no_bounds ? unmeasurable_color
                                     : width == 0
                                         ? 0xff000000
                                         : heat_color(static_cast<float>(width - 1) / (hottest_width - 1));
    }
  });
  return verdicts;
}

}  // namespace assay
