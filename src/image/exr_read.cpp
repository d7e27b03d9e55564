// The data window of a flat, single-part EXR file: its colour, its luminance, or its only channel.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "image/containers.hpp"

namespace assay {
namespace {

class ExrMemoryStream : public Imf::IStream {
 public:
  explicit ExrMemoryStream(std::string_view bytes) : IStream("EXR"), bytes_(bytes) {}

  bool read(char* to, int size) override {
    if (size < 0 || position_ > bytes_.size() || bytes_.size() - position_ < static_cast<std::size_t>(size)) {
      fail("damaged EXR: the file is truncated");
    }
    position_ += bytes_.copy(to, size, position_);
    return position_ < bytes_.size();
  }
  std::uint64_t tellg() override { return position_; }
  void seekg(std::uint64_t position) override { position_ = position; }

 private:
  std::string_view bytes_;
  std::uint64_t position_ = 0;
};

/// Opening the file would allocate for whatever size it claims, so the header is read alone first.
Imf::Header read_exr_header(std::string_view bytes) {
  ExrMemoryStream stream(bytes);
  int version = 0;
  stream.seekg(4);
  stream.read(reinterpret_cast<char*>(&version), sizeof version);
  if (Imf::isMultiPart(version) || Imf::isNonImage(version))
    fail("deep and multi-part EXR files are not read");
  Imf::Header header;
  header.readFrom(stream, version);
  header.sanityCheck(Imf::isTiled(version));
  return header;
}

/// The names of the channels that give red, green, blue and alpha. Grey has the first three equal.
std::array<std::string, 4> choose_exr_channels(const Imf::ChannelList& channels) {
  std::set<std::string> names;
  std::set<std::string> color_layers;
  std::string listing;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    const std::string name = channel.name();
    const std::string layer = name.substr(0, name.rfind('.') + 1);
    if (name == layer + 'R' || name == layer + 'G' || name == layer + 'B') color_layers.insert(layer);
    if (name != "A") names.insert(name);
    listing.append(" ").append(name);
  }
  const auto grey = [](const std::string& name) { return std::array<std::string, 4>{name, name, name, "A"}; };
  if (names.size() == 1) return grey(*names.begin());
  if (color_layers.contains("") || color_layers.size() == 1) {
    const std::string& layer = *color_layers.begin();
    return {layer + 'R', layer + 'G', layer + 'B', layer + 'A'};
  }
  if (names.contains("Y") && !names.contains("RY")) return grey("Y");
  fail("the EXR file needs R, G and B, or a single channel, but has:{}", listing);
}

Format format_of_exr_channels(const Imf::ChannelList& channels, const std::array<std::string, 4>& names) {
  Format format = Format::rgba16f;
  for (const std::string& name : names) {
    const Imf::Channel* channel = channels.findChannel(name);
    if (channel == nullptr) continue;
    if (channel->type == Imf::UINT) fail("the EXR channel {} holds integers, which are not read", name);
    if (channel->type == Imf::FLOAT) format = Format::rgba32f;
  }
  return format;
}

char* first_sample(Image& image, int y, int channel) {
  const int bit = info_of(image.format()).first_bit(channel);
  return reinterpret_cast<char*>(image.row(y, bit / 32)) + bit % 32 / 8;
}

void spread_red_to_grey(Image& image, int y) {
  const int bytes = info_of(image.format()).bits[0] / 8;
  const char* red = first_sample(image, y, 0);
  for (char* to : {first_sample(image, y, 1), first_sample(image, y, 2)}) {
    for (int x = 0; x < image.width(); ++x) std::memcpy(to + 4 * x, red + 4 * x, bytes);
  }
}

}  // namespace

ImageFile decode_exr(std::string_view bytes, int threads) {
  const Imf::Header header = read_exr_header(bytes);
  const Imath::Box2i& window = header.dataWindow();
  const std::array<std::string, 4> names = choose_exr_channels(header.channels());
  const bool grey = names[0] == names[1];
  ImageFile file = {
      Image({window.size().x + 1, window.size().y + 1}, format_of_exr_channels(header.channels(), names))};
  Image& image = file.image;

  Imf::FrameBuffer frame;
  for (int c = 0; c < 4; c += grey ? 3 : 1) {
    frame.insert(names[c], Imf::Slice::Make(image.format() == Format::rgba16f ? Imf::HALF : Imf::FLOAT,
                                            first_sample(image, 0, c), window, 4, 4 * image.stride(), 1, 1,
                                            c == 3 ? 1 : 0));
  }
  // Each band opens the file for itself: OpenEXR's own thread pool is global, and belongs to the caller.
  const int band_rows = 128;
  parallel_for((image.height() + band_rows - 1) / band_rows, threads, [&](int band, int) {
    const int first = band * band_rows;
    const int last = std::min(first + band_rows, image.height()) - 1;
    ExrMemoryStream stream(bytes);
    Imf::InputFile input(stream, 0);
    input.setFrameBuffer(frame);
    input.readPixels(window.min.y + first, window.min.y + last);
    for (int y = first; grey && y <= last; ++y) spread_red_to_grey(image, y);
  });

  for (auto attribute = header.begin(); attribute != header.end(); ++attribute) {
    if (const auto* text = header.findTypedAttribute<Imf::StringAttribute>(attribute.name())) {
      file.metadata[attribute.name()] = text->value();
    }
  }
  return file;
}

}  // namespace assay
