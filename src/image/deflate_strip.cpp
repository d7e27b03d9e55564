#include "image/deflate_strip.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <vector>

namespace assay {
namespace {

constexpr int end_of_block = 256;
constexpr int symbol_count = 286;
/// Four codes then fit into one write.
constexpr int longest_code = 14;

using SymbolCounts = std::array<std::uint32_t, symbol_count>;

struct Bits {
  std::uint64_t value = 0;
  int count = 0;

  [[nodiscard]] Bits then(Bits next) const { return {value | next.value << count, count + next.count}; }
};

/// Huffman codes go out from their top bit, unlike everything else.
Bits huffman_bits(std::uint32_t code, int length) {
  Bits bits = {0, length};
  for (int i = 0; i < length; ++i) bits.value |= (code >> i & 1) << (length - 1 - i);
  return bits;
}

/// How deflate names a length less 3, or a distance less 1: by its top bits, with the others to follow.
struct Bucket {
  Bucket(std::uint32_t value, int top_bits) {
    rest.count = std::max(std::bit_width(value) - top_bits, 0);
    rest.value = value & ((1U << rest.count) - 1);
    index = (rest.count << (top_bits - 1)) + static_cast<int>(value >> rest.count);
  }

  int index;
  Bits rest;
};

/// Each leaf's depth in a Huffman tree, for two or more weights in rising order.
std::vector<int> huffman_depths(std::vector<std::uint32_t> weights) {
  const std::size_t leaves = weights.size();
  std::vector<std::size_t> parents(2 * leaves - 1);
  // Branches are made in rising order too, so the lightest node is the first leaf or branch left.
  for (std::size_t leaf = 0, branch = leaves; weights.size() < parents.size();) {
    std::uint32_t weight = 0;
    for (int child = 0; child < 2; ++child) {
      const bool take_leaf = leaf < leaves && (branch == weights.size() || weights[leaf] <= weights[branch]);
      const std::size_t node = take_leaf ? leaf++ : branch++;
      weight += weights[node];
      parents[node] = weights.size();
    }
    weights.push_back(weight);
  }
  std::vector<int> depths(parents.size());
  for (std::size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(leaves);
  return depths;
}

std::array<int, symbol_count> huffman_lengths(const SymbolCounts& counts) {
  std::vector<int> used;
  for (int symbol = 0; symbol < symbol_count; ++symbol) {
    if (counts[symbol] > 0) used.push_back(symbol);
  }
  std::ranges::stable_sort(used, [&](int a, int b) { return counts[a] < counts[b]; });
  // Taking rare symbols as more common makes the tree shallower.
  for (std::uint32_t least = 1 + (counts[used.back()] >> longest_code);; least *= 2) {
    std::vector<std::uint32_t> weights(used.size());
    std::transform(used.begin(), used.end(), weights.begin(),
                   [&](int symbol) { return std::max(counts[symbol], least); });
    const std::vector<int> depths = huffman_depths(std::move(weights));
    if (depths.front() > longest_code) continue;
    std::array<int, symbol_count> lengths{};
    for (std::size_t i = 0; i < used.size(); ++i) lengths[used[i]] = depths[i];
    return lengths;
  }
}

std::array<Bits, symbol_count> huffman_codes(const SymbolCounts& counts) {
  const std::array<int, symbol_count> lengths = huffman_lengths(counts);
  std::array<Bits, symbol_count> codes{};
  for (int length = 1, code = 0; length <= longest_code; ++length, code *= 2) {
    for (int symbol = 0; symbol < symbol_count; ++symbol) {
      if (lengths[symbol] == length) codes[symbol] = huffman_bits(code++, length);
    }
  }
  return codes;
}

/// Hands over the strip as plain bytes, `count` at a time, and as runs of up to 256 that repeat a pixel.
/// Going 8 bytes at a time misses short runs, and is what makes it fast.
template <class Plain, class Run>
void split_into_runs(std::span<const std::uint8_t> bytes, int pixel_bytes, Plain plain, Run run) {
  const std::uint8_t* at = bytes.data();
  const std::uint8_t* const end = at + bytes.size();
  const auto repeats = [&](const std::uint8_t* word) {
    return end - word >= 8 && std::memcmp(word, word - pixel_bytes, 8) == 0;
  };
  for (; at < end && at - bytes.data() < pixel_bytes; ++at) plain(at, 1);
  while (end - at >= 8) {
    int length = 0;
    while (length < 256 && repeats(at + length)) length += 8;
    if (length > 0) {
      run(length);
    } else {
      plain(at, 4);
      plain(at + 4, 4);
    }
    at += std::max(length, 8);
  }
  for (; at < end; ++at) plain(at, 1);
}

SymbolCounts count_symbols(std::span<const std::uint8_t> bytes, int pixel_bytes) {
  std::array<SymbolCounts, 4> counts{};  // apart, so that equal neighbours do not wait for one another
  split_into_runs(
      bytes, pixel_bytes,
      [&](const std::uint8_t* at, int count) {
        for (int i = 0; i < count; ++i) ++counts[i][at[i]];
      },
      [&](int length) { ++counts[0][end_of_block + 1 + Bucket(length - 3, 3).index]; });
  for (int symbol = 0; symbol < end_of_block; ++symbol)
    counts[0][symbol] += counts[1][symbol] + counts[2][symbol] + counts[3][symbol];
  counts[0][end_of_block] = 1;
  return counts[0];
}

struct BitWriter {
  char* next;
  Bits pending;

  /// Up to 56 bits. It writes 8 bytes, whatever it is given.
  void put(Bits bits) {
    pending = pending.then(bits);
    std::memcpy(next, &pending.value, 8);
    next += pending.count >> 3;
    pending = {pending.value >> (pending.count & 56), pending.count & 7};
  }

  /// Gives each code's length in 4 bits, and a 1-bit code to the only distance in use.
  void put_block_header(const std::array<Bits, symbol_count>& codes, int distance_index) {
    constexpr Bits not_final_with_own_codes = {0b100, 3};
    put(not_final_with_own_codes.then({symbol_count - 257, 5})
            .then({static_cast<std::uint64_t>(distance_index), 5})
            .then({19 - 4, 4}));
    for (int i = 0; i < 19; ++i)
      put({i < 3 ? 0U : 4U, 3});  // the first three are for repeats, which go unused
    for (const Bits& code : codes) put(huffman_bits(code.count, 4));
    for (int i = 0; i <= distance_index; ++i) put(huffman_bits(i == distance_index ? 1 : 0, 4));
  }

  /// An empty stored block, which starts on a byte boundary.
  void put_alignment() {
    put({0, 3});
    put({0, -pending.count & 7});
    put({0xffff0000, 32});
  }
};

}  // namespace

std::string deflate_strip(std::span<const std::uint8_t> bytes, int pixel_bytes) {
  const std::array<Bits, symbol_count> codes = huffman_codes(count_symbols(bytes, pixel_bytes));
  const Bucket distance(pixel_bytes - 1, 2);
  const auto packed = std::make_unique_for_overwrite<char[]>(2 * bytes.size() + 256);
  BitWriter writer = {packed.get()};
  writer.put_block_header(codes, distance.index);
  split_into_runs(
      bytes, pixel_bytes,
      [&](const std::uint8_t* at, int count) {
        Bits bits;
        for (int i = 0; i < count; ++i) bits = bits.then(codes[at[i]]);
        writer.put(bits);
      },
      [&](int length) {
        const Bucket bucket(length - 3, 3);
        writer.put(codes[end_of_block + 1 + bucket.index].then(bucket.rest).then({0, 1}).then(distance.rest));
      });
  writer.put(codes[end_of_block]);
  writer.put_alignment();
  return {packed.get(), writer.next};
}

}  // namespace assay
