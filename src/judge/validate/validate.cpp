#include "judge/validate/validate.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/float_environment.hpp"
#include "cpu/envelope_renderer.hpp"
#include "judge/validate/candidate.hpp"
#include "judge/validate/recording.hpp"
#include "judge/validate/verdict.hpp"

namespace assay {
namespace {

/// An image to judge once the first `calls` calls are done.
struct Checkpoint {
  std::size_t calls = 0;
  ImageId image = 0;
  /// Null means the backend's.
  std::shared_ptr<const Image> candidate;
};

/// How many calls there are up to the last that `matches`, or 0.
std::size_t through_last(std::span<const Call> calls, const auto& matches) {
  return calls.rend() - std::find_if(calls.rbegin(), calls.rend(), matches);
}

Checkpoint when_complete(std::span<const Call> calls, ImageId image) {
  return {through_last(calls, [&](const Call& call) { return call.changes(image); }), image};
}

Checkpoint checkpoint_of(const Scene& scene, std::span<const Call> calls, const std::string& name) {
  if (name.empty()) return when_complete(calls, scene.output);
  const auto pass =
      std::ranges::find_if(scene.passes, [&](const ScenePass& each) { return each.name == name; });
  if (pass == scene.passes.end()) {
    if (!has_pass_or_image(scene, name)) {
      std::string names;
      for (const ScenePass& each : scene.passes)
        names += fmt::format("\n  {} -> {}", each.name, scene.images[each.target].name);
      fail("{} has no pass or image called '{}'. Its passes and their images are:{}", scene.path.string(),
           name, names);
    }
    return when_complete(calls, scene.find_image(name));
  }
  const auto shares_target = [&](const ScenePass& other) { return other.target == pass->target; };
  if (std::none_of(pass + 1, scene.passes.end(), shares_target)) return when_complete(calls, pass->target);
  // Going by the later passes also places a pass that draws nothing.
  const std::size_t count = through_last(calls, [&](const Call& call) {
    const auto drew = [&](const ScenePass& later) {
      return !call.draws.empty() && call.draws[0].pass == later.name;
    };
    return call.changes(pass->target) && std::none_of(pass + 1, scene.passes.end(), drew);
  });
  return {count, pass->target};
}

/// Takes the golden renderer, the envelope and the backend, if there is one, through a frame in step.
class Validator {
 public:
  Validator(const Scene& scene, Backend* backend, const ValidateOptions& options)
      : scene_(scene),
        backend_(backend),
        options_(options),
        golden_(make_cpu_backend(options.cpu)),
        envelope_(scene.images, options.precision, options.cpu),
        last_draws_(scene.images.size()) {
    golden_->create(scene.images);
    if (backend_ != nullptr) backend_->create(scene.images);
  }

  /// The checkpoints are in the order of the calls.
  Validation run(std::span<const Call> calls, std::span<const Checkpoint> checkpoints) {
    const DefaultFloatEnvironment environment;
    std::size_t done = 0;
    for (const Checkpoint& checkpoint : checkpoints) {
      for (; done < checkpoint.calls; ++done) replay(calls[done]);
      judge(checkpoint, &checkpoint == &checkpoints.back());
    }
    summarize(options_, validation_);
    validation_.result.name = scene_.path.string();
    return std::move(validation_);
  }

 private:
  /// Pixels outside the envelope are reported before unbounded ones of an earlier pass.
  enum class Fault : std::uint8_t { none, unbounded, outside };

  void replay(const Call& call) {
    if (backend_ != nullptr) call.replay(*backend_);
    call.replay(*golden_);
    call.replay(envelope_);
    if (call.kind == Call::Kind::swap) {
      std::swap(last_draws_[call.image], last_draws_[call.other]);
    } else {
      last_draws_[call.image] = call.draws;
    }
  }

  std::size_t verdict_for(ImageId image) {
    const std::span<const Draw> draws = last_draws_[image];
    const PassVerdict fresh{
        draws.empty() ? "" : draws[0].pass, scene_.images[image].name, scene_.images[image].format,
        std::ranges::any_of(draws, [](const Draw& draw) { return !draw.blend.replaces(); })};
    std::vector<PassVerdict>& passes = validation_.passes;
    for (std::size_t i = 0; i < passes.size(); ++i) {
      if (passes[i].pass == fresh.pass && passes[i].image == fresh.image) return i;
    }
    passes.push_back(fresh);
    return passes.size() - 1;
  }

  void judge(const Checkpoint& checkpoint, bool is_last) {
    const ImageInfo& info = scene_.images[checkpoint.image];
    const Image& given = checkpoint.candidate ? *checkpoint.candidate : backend_->read(checkpoint.image);
    const bool lossless = keeps_precision(given.format(), info.format);
    const Format format = lossless                               ? info.format
                          : given.format() == Format::rgba8_srgb ? Format::rgba8
                                                                 : given.format();
    auto pixels = std::make_shared<Image>(converted(given, format));
    if (options_.selection.flip_y) *pixels = flipped_vertically(*pixels);

    Selection selection{.ignore_alpha = options_.selection.ignore_alpha};
    if (info.size == scene_.images[scene_.output].size) {
      selection.mask = options_.selection.mask;
      selection.region = options_.selection.region;
    }
    const std::int64_t selected = selection.count_in(info.size);
    const std::optional<Envelope> saved =
        lossless ? std::nullopt : std::optional(as_saved(envelope_.read(checkpoint.image), format));
    const Envelope& envelope = saved ? *saved : envelope_.read(checkpoint.image);
    const bool fits = pixels->size() == info.size;

    const std::size_t index = verdict_for(checkpoint.image);
    Tally& tally = validation_.passes[index].tally;
    tally +=
        fits ? tally_pixels(envelope, *pixels, selection, options_.cpu.threads) : Tally{.outside = selected};
    if (fits && options_.width_maps) {
      validation_.passes[index].width_map = std::make_shared<Image>(
          judge_pixels(envelope, *pixels, selection.channels(), options_.cpu.threads).width_map);
    }
    const Fault fault = tally.outside > 0                              ? Fault::outside
                        : tally.unbounded > options_.allowed_unbounded ? Fault::unbounded
                                                                       : Fault::none;
    if (fault > reported_ || (is_last && reported_ == Fault::none)) {
      reported_ = fault;
      validation_.subject = index;
      const Image golden = converted(golden_->read(checkpoint.image), format);
      examine({golden, *pixels, envelope, selection}, options_, validation_);
    }

    // A file that has lost anything is not what the next pass read.
    if (fits && lossless && !(checkpoint.candidate && selection.ignore_alpha) && !info.content) {
      golden_->write(checkpoint.image, *pixels);
      envelope_.write(checkpoint.image, std::move(pixels));
    }
  }

  const Scene& scene_;
  Backend* backend_;
  const ValidateOptions& options_;
  std::unique_ptr<Backend> golden_;
  EnvelopeRenderer envelope_;
  std::vector<std::span<const Draw>> last_draws_;
  Validation validation_;
  Fault reported_ = Fault::none;
};

}  // namespace

bool has_pass_or_image(const Scene& scene, std::string_view name) {
  const auto is_named = [&](const auto& each) { return each.name == name; };
  return std::ranges::any_of(scene.passes, is_named) || std::ranges::any_of(scene.images, is_named);
}

Validation validate_backend(const Scene& scene, Backend& backend, const ValidateOptions& options) {
  const std::vector<Call> calls = record_frame(scene);
  const Checkpoint output = when_complete(calls, scene.output);
  std::vector<Checkpoint> checkpoints;
  for (std::size_t count = 0; count <= calls.size(); ++count) {
    const bool ends_draws = count > 0 && calls[count - 1].kind == Call::Kind::draws;
    if (count == output.calls) {
      checkpoints.push_back(output);
    } else if (ends_draws && !options.whole_frame) {
      checkpoints.push_back({count, calls[count - 1].image});
    }
  }
  return Validator(scene, &backend, options).run(calls, checkpoints);
}

Validation validate_candidates(const Scene& scene, std::span<const Candidate> candidates,
                               const ValidateOptions& options) {
  if (candidates.empty()) fail("there is no image to judge");
  const std::vector<Call> calls = record_frame(scene);
  std::vector<Checkpoint> checkpoints;
  for (const Candidate& candidate : candidates) {
    const Checkpoint checkpoint = checkpoint_of(scene, calls, candidate.name);
    const auto later = std::ranges::find_if(
        checkpoints, [&](const Checkpoint& other) { return other.calls >= checkpoint.calls; });
    if (later != checkpoints.end() && later->calls == checkpoint.calls && later->image == checkpoint.image) {
      fail("two candidates stand for image '{}' at the same point of the frame",
           scene.images[checkpoint.image].name);
    }
    checkpoints.insert(later, {checkpoint.calls, checkpoint.image, candidate.pixels});
  }
  return Validator(scene, nullptr, options).run(calls, checkpoints);
}

}  // namespace assay
