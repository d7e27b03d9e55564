#include "scene/image_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "image/file.hpp"
#include "scene/patterns.hpp"

namespace assay {
namespace {

// sRGB is a label on the file's codes, and never a conversion.
Image in_format(Image image, Format format, int threads) {
  const Format stored = format == Format::rgba8_srgb ? Format::rgba8 : format;
  if (image.format() == Format::rgba8_srgb) image.reinterpret(Format::rgba8);
  if (image.format() != stored) {
    Image converted(image.size(), stored);
    parallel_for(image.height(), threads, [&](int y, int /*worker*/) {
      for (int x = 0; x < image.width(); ++x) converted.set_pixel(x, y, image.pixel(x, y));
    });
    image = std::move(converted);
  }
  image.reinterpret(format);
  return image;
}

Size declared_size(const Value& image, Size scene, Size fallback) {
  const Value size = image["size"];
  const Value scale = image["scale"];
  if (size.given() && scale.given()) scale.fail("an image has size or scale, not both");
  if (size.given()) return {static_cast<int>(size.vec2(0)[0]), static_cast<int>(size.vec2(0)[1])};
  if (!scale.given()) return fallback;
  const auto scaled = [&](int side) {
    const double pixels = std::max(1.0, std::round(side * double{scale.number(0)}));
    if (pixels > limits::image_side)
      scale.fail("this makes a side of {} pixels; the limit is {}", pixels, limits::image_side);
    return static_cast<int>(pixels);
  };
  return {scaled(scene.width), scaled(scene.height)};
}

// Rounded up, and in GiB only where that is exact.
std::string in_binary_units(std::uint64_t bytes) {
  const std::uint64_t kib = (bytes + 1023) / 1024;
  const std::uint64_t mib = (kib + 1023) / 1024;
  if (kib < 1024) return fmt::format("{} KiB", kib);
  return mib % 1024 == 0 ? fmt::format("{} GiB", mib / 1024) : fmt::format("{} MiB", mib);
}

}  // namespace

const Stage& stage_of(const Value& pass, std::span<const Stage> stages) {
  return *std::ranges::find_if(stages, [&](const Stage& s) { return s.name == pass["stage"].text(); });
}

ImageTable::ImageTable(Scene& scene, const Value& root, std::span<const Stage> stages,
                       const LoadOptions& options)
    : scene_(scene), options_(options) {
  const std::vector<Value> passes = root["pass"].items();
  const std::vector<Value> declared = root["image"].items();
  std::map<std::string, const Stage*> first_stages;
  for (const Value& pass : passes) first_stages.emplace(pass["target"].text(), &stage_of(pass, stages));

  for (const Value& image : declared) declare(image, first_stages[image.key()]);
  for (const Value& pass : passes) declare_target(pass["target"], stage_of(pass, stages));
  for (const Value& image : declared) {
    if (image["file"].given() && !options.inputs.contains(image.key())) declare_file(image);
  }
  for (const auto& [name, pixels] : options.inputs) replace(name, pixels);
  for (const Value& image : declared) {
    ImageInfo& info = scene.images[named_.at(image.key())];
    const std::optional<Value> pattern = find_pattern(image);
    if (pattern && !info.content) {
      info.content =
          std::make_shared<Image>(generate_pattern(*pattern, info.size, info.format, options.threads));
    }
  }
}

void ImageTable::declare(const Value& image, const Stage* first_stage) {
  const bool is_file = image["file"].given();
  const std::optional<Value> pattern = find_pattern(image);
  if (is_file && pattern) pattern->fail("an image is a file or a pattern, not both");
  const bool constant = is_file || pattern;
  if (constant && image["clear"].given()) image["clear"].fail("only a target has a clear colour");
  for (const char* key : {"size", "scale"}) {
    if (is_file && image[key].given())
      image[key].fail("a file keeps its own size; a copy pass can resize it");
  }

  const Stage none;
  const Stage& stage = first_stage != nullptr ? *first_stage : none;
  const Size size =
      is_file ? Size{1, 1} : declared_size(image, scene_.size, stage.target_size.value_or(scene_.size));
  const Format format = image["format"].given() ? image["format"].choice<Format>() : stage.target_format;
  named_[image.key()] =
      add({image.key(), size, format},
          {constant ? Lifetime::constant : Lifetime::target, image["clear"].color(0)}, image);
}

void ImageTable::declare_target(const Value& name, const Stage& stage) {
  const auto known = named_.find(name.text());
  if (known == named_.end()) {
    named_[name.text()] =
        add({name.text(), stage.target_size.value_or(scene_.size), stage.target_format}, {}, name);
  } else if (scene_.uses[known->second].lifetime == Lifetime::constant) {
    name.fail("\"{}\" is a file or a pattern, which no pass may write; copy it into a target first",
              name.text());
  }
}

void ImageTable::declare_file(const Value& image) {
  const std::filesystem::path path = image["file"].path();
  Image pixels;
  try {
    pixels = read_image_file(path, options_.threads).image;
  } catch (const Error& error) {
    image["file"].fail("{}", error.what());
  }
  scene_.image_files.push_back(path);
  ImageInfo& info = scene_.images[named_.at(image.key())];
  info.size = pixels.size();
  if (!image["format"].given()) info.format = pixels.format();
  reserve_bytes(Image::bytes_for(info.size, info.format), image["file"]);
  info.content = std::make_shared<Image>(in_format(std::move(pixels), info.format, options_.threads));
}

void ImageTable::replace(const std::string& name, std::shared_ptr<const Image> pixels) {
  const ImageId id = scene_.find_image(name);
  ImageInfo& info = scene_.images[id];
  if (scene_.uses[id].lifetime == Lifetime::target && pixels->size() != info.size) {
    fail("the input for \"{}\" is {}x{}, but that target is {}x{}", name, pixels->width(), pixels->height(),
         info.size.width, info.size.height);
  }
  if (info.format == Format::rgba8_srgb && pixels->format() == Format::rgba8) {
    pixels = std::make_shared<Image>(in_format(pixels->clone(), info.format, options_.threads));
  }
  info = {name, pixels->size(), pixels->format(), false, pixels};
  scene_.uses[id].lifetime = Lifetime::constant;
}

ImageId ImageTable::find(const Value& name) const {
  if (const auto found = named_.find(name.text()); found != named_.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(named_.size());
  for (const auto& entry : named_) names.push_back(entry.first);
  name.fail("unknown image \"{}\"{}", name.text(), suggestion(name.text(), names));
}

ImageId ImageTable::add(ImageInfo info, const ImageUse& use, const Value& cause) {
  if (std::max(info.size.width, info.size.height) > limits::image_side) {
    cause.fail("an image of {}x{} is past the limit of {} pixels a side", info.size.width, info.size.height,
               limits::image_side);
  }
  reserve_bytes(Image::bytes_for(info.size, info.format), cause);
  scene_.images.push_back(std::move(info));
  scene_.uses.push_back(use);
  return scene_.images.size() - 1;
}

ImageId ImageTable::depth_of(ImageId target, const Value& cause) {
  if (!depths_.contains(target)) {
    const ImageInfo& color = scene_.images[target];
    depths_[target] =
        add({color.name + ".depth", color.size, Format::r32f, true}, {Lifetime::helper, {1, 1, 1, 1}}, cause);
  }
  return depths_[target];
}

ImageId ImageTable::previous_of(ImageId target, const Value& cause) {
  if (is_replaced(target)) return target;
  if (!scene_.uses[target].previous) {
    ImageInfo info = scene_.images[target];
    info.name += ".previous";
    const ImageId previous = add(std::move(info), {Lifetime::persistent, scene_.uses[target].clear}, cause);
    scene_.uses[target].previous = previous;
  }
  return *scene_.uses[target].previous;
}

void ImageTable::reserve_bytes(std::uint64_t bytes, const Value& cause) {
  bytes_ += bytes;
  if (bytes_ > options_.max_memory) {
    cause.fail("with this the frame needs {}, past the memory limit of {}; --max-memory raises it",
               in_binary_units(bytes_), in_binary_units(options_.max_memory));
  }
}

}  // namespace assay
