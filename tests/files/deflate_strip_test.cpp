#include "image/deflate_strip.hpp"

#include <gtest/gtest.h>
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <random>

#include "image/file.hpp"
#include "tests/support/paint.hpp"

namespace assay::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Both zlib and libdeflate must get the strips back from their joined blocks.
void expect_round_trip(const std::vector<Bytes>& strips, int pixel_bytes) {
  Bytes whole;
  std::string stream;
  for (const Bytes& strip : strips) {
    whole.insert(whole.end(), strip.begin(), strip.end());
    stream += deflate_strip(strip, pixel_bytes);
  }
  stream += final_deflate_block;

  Bytes by_zlib(whole.size());
  z_stream zlib = {.next_in = reinterpret_cast<Bytef*>(stream.data()),
                   .avail_in = static_cast<uInt>(stream.size()),
                   .next_out = by_zlib.data(),
                   .avail_out = static_cast<uInt>(by_zlib.size())};
  inflateInit2(&zlib, -15);
  EXPECT_EQ(inflate(&zlib, Z_FINISH), Z_STREAM_END);
  inflateEnd(&zlib);
  EXPECT_TRUE(by_zlib == whole);

  Bytes by_libdeflate(whole.size());
  libdeflate_decompressor* decompressor = libdeflate_alloc_decompressor();
  libdeflate_deflate_decompress(decompressor, stream.data(), stream.size(), by_libdeflate.data(),
                                whole.size(), nullptr);
  libdeflate_free_decompressor(decompressor);
  EXPECT_TRUE(by_libdeflate == whole);
}

TEST(DeflateStrip, RandomMixesOfNoiseAndRunsInflate) {
  std::minstd_rand random(11);
  for (int trial = 0; trial < 400; ++trial) {
    const std::size_t pixel_bytes = 1 + trial % 8;
    std::vector<Bytes> strips(1 + random() % 3);
    for (Bytes& strip : strips) {
      const std::size_t size = 1 + random() % (trial < 100 ? 20 : 3000);
      const std::size_t variety = 1 + random() % 256;
      while (strip.size() < size) {
        const bool run = strip.size() >= pixel_bytes && random() % 2 == 0;
        for (std::size_t n = 1 + random() % 600; n > 0; --n)
          strip.push_back(run ? strip[strip.size() - pixel_bytes] : random() % variety);
      }
      strip.resize(size);
    }
    expect_round_trip(strips, static_cast<int>(pixel_bytes));
  }
}

TEST(DeflateStrip, CountsThatWouldMakeTheDeepestTreeInflate) {
  Bytes bytes;
  for (int symbol = 0; symbol < 17; ++symbol) bytes.insert(bytes.end(), 1 << symbol, symbol);
  std::shuffle(bytes.begin(), bytes.end(), std::minstd_rand(5));
  expect_round_trip({bytes}, 3);
}

TEST(DeflateStrip, OneColourTakesLittleRoom) { EXPECT_LT(deflate_strip(Bytes(100'000, 7), 3).size(), 600U); }

TEST(DeflateStrip, APngOfManyStripsReadsBackAndDoesNotDependOnTheThreads) {
  const Image image = painted({300, 400}, Format::rgba8, waves);
  const std::string png = encode_image(image, Container::png, {.threads = 3}).bytes;
  EXPECT_TRUE(png == encode_image(image, Container::png, {.threads = 1}).bytes);
  EXPECT_TRUE(decode_image(png).image == image);
}

}  // namespace
}  // namespace assay::test
