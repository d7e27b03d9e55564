#include "debug/scan.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <utility>

#include "base/fail.hpp"
#include "debug/pixels/extremes.hpp"
#include "debug/tally.hpp"
#include "debug/text/wording.hpp"
#include "debug/trace.hpp"
#include "scene/parameter.hpp"
#include "scene/player.hpp"

namespace assay::debug {
namespace {

void check_acceptances(const Scene& scene) {
  std::vector<std::string> kinds;
  kinds.reserve(hazard_table.size());
  for (const HazardInfo& hazard : hazard_table) kinds.emplace_back(hazard.name);
  for (const Acceptance& rule : scene.accepted) {
    if (!std::ranges::contains(kinds, rule.kind)) {
      fail("{}: '{}' is not a kind of finding{}", rule.place.text(), rule.kind, suggestion(rule.kind, kinds));
    }
    if (!rule.pass.empty()) find_pass(scene, rule.pass);
  }
}

bool accepts(const Acceptance& rule, const Finding& finding) {
  std::string file = rule.file;
  std::ranges::replace(file, '\\', '/');
  return rule.kind == info_of(finding.kind).name && (rule.pass.empty() || rule.pass == finding.pass) &&
         (finding.place.file == file || finding.place.file.ends_with("/" + file) || file.empty()) &&
         (rule.line == 0 || rule.line == finding.place.line);
}

class Scanner final : public ProbingBackend {
 public:
  Scanner(const Scene& scene, const DebugOptions& options) : ProbingBackend(options), scene_(scene) {
    check_acceptances(scene);
  }

  void clear(ImageId id, const Color& color) override {
    check_blending();
    overflowed_.erase(id);
    ProbingBackend::clear(id, color);
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): it exchanges images, not objects
  void swap(ImageId a, ImageId b) override {
    check_blending();
    ProbingBackend::swap(a, b);
  }

  void draw(const Draw& draw) override {
    if (blended_ && (blended_->pass != draw.pass || blended_->image != draw.target)) check_blending();
    ++draws_;
    for (const TextureBinding& texture : draw.textures) check_input(draw, texture.levels.front());

    const DrawJob job = job_for(draw);
    std::mutex mutex;
    std::atomic<bool> bright = false;
    const auto tally_for = [&](const HazardSite& site, bool in_vertex_stage) -> HazardTally& {
      const std::scoped_lock lock(mutex);
      Tally& tally = entries_[{draw.pass, !in_vertex_stage, SourcePlace::of(site.where), site.hazard,
                               site.name ? site.name : ""}]
                         .tally;
      if (!in_vertex_stage) tally.cover(job.target.size());
      if (site.hazard == Hazard::overflow || site.hazard == Hazard::infinite) overflowed_.insert(draw.target);
      return tally;
    };
    run(job, ScanProbe{tally_for, [&] { bright = true; }});

    for (auto& [key, entry] : entries_) {
      if (!entry.finding) entry.finding = describe(key, entry.tally, job);
    }
    if (bright && !draw.blend.replaces() && std::isfinite(largest_value(job.target.format()))) {
      blended_ = Finding{.kind = Hazard::overflow, .pass = draw.pass, .image = draw.target, .draw = draws_};
    }
  }

  /// Those since the last call.
  std::vector<Finding> take_findings() {
    check_blending();
    std::vector<Finding> findings = std::exchange(in_images_, {});
    for (auto& [key, entry] : entries_) {
      entry.finding->count = entry.tally.count();
      findings.push_back(std::move(*entry.finding));
    }
    entries_.clear();
    for (Finding& finding : findings) {
      if (finding.place.file.empty()) {
        finding.place = {scene_.path.generic_string(),
                         static_cast<int>(find_pass(scene_, finding.pass).place.line)};
      }
      for (const Acceptance& rule : scene_.accepted) {
        if (accepts(rule, finding)) finding.accepted = rule.reason;
      }
    }
    std::ranges::stable_sort(findings, {}, &Finding::draw);
    return findings;
  }

 private:
  struct Key {
    std::string pass;
    bool in_fragment_stage;
    SourcePlace place;
    Hazard kind;
    std::string variable;
    auto operator<=>(const Key&) const = default;
  };
  struct Entry {
    Tally tally;
    std::optional<Finding> finding;
  };

  /// Traces the example while the draw's textures still hold what it read.
  Finding describe(const Key& key, const Tally& tally, DrawJob job) {
    Finding finding{.kind = key.kind,
                    .pass = key.pass,
                    .place = key.place,
                    .example = tally.example(),
                    .image = job.draw.target,
                    .draw = draws_};
    std::vector<Invocation> invocations;
    job.depth = nullptr;  // which by now holds this very draw
    if (const Pixel* pixel = std::get_if<Pixel>(&finding.example)) {
      for (FragmentTrace& fragment : trace_draw(*this, job, *pixel))
        invocations.push_back(std::move(*fragment.invocation));
    } else {
      invocations.push_back(*trace_draw(*this, job, std::get<Vertex>(finding.example)));
    }
    const Format format = job.target.format();
    for (const Invocation& invocation : invocations) {
      if (const Step* step = find_culprit(invocation, key.kind, key.place, largest_value(format))) {
        finding.step = *step;
        finding.place = step->place;
      } else if (finding.place.file.empty()) {
        finding.place = place_of_constant(invocation, largest_value(format));
      }
    }
    if (key.kind == Hazard::uninitialized) {
      finding.step.reset();
      finding.message = hazard_message(key.kind, {.result = {.name = key.variable}});
    } else if (key.kind == Hazard::overflow) {
      finding.message =
          fmt::format("the colour is past {}, the most that {} holds; GPUs store that or infinity",
                      largest_value(format), name_of(format));
    } else if (key.place.file.empty()) {
      finding.message = "a constant that is NaN or infinite reaches the output";
    } else {
      finding.message = finding.step ? hazard_message(key.kind, *finding.step) : "seen on this line";
    }
    return finding;
  }

  void add_image_finding(Finding finding, Extreme extreme) {
    const Image& pixels = read(finding.image);
    find_extremes(pixels, extreme, [&](Pixel pixel) {
      if (finding.count++ == 0) finding.example = pixel;
    });
    if (finding.count == 0) return;
    const Color color = pixels.pixel(std::get<Pixel>(finding.example).x, std::get<Pixel>(finding.example).y);
    finding.message += ", as in " + tuple_text(color);
    overflowed_.insert(finding.image);
    in_images_.push_back(std::move(finding));
  }

  void check_input(const Draw& draw, ImageId id) {
    const ImageInfo& info = image(id);
    if (!info.content || !is_float(info.format) || !checked_inputs_.insert(id).second) return;
    const std::string message = fmt::format("the image '{}' holds NaN or infinity", info.name);
    add_image_finding(
        {.kind = Hazard::nan_input, .pass = draw.pass, .message = message, .image = id, .draw = draws_},
        Extreme::not_finite);
  }

  /// Once for a run of draws, since it reads the whole target.
  void check_blending() {
    std::optional<Finding> finding = std::exchange(blended_, std::nullopt);
    const auto same_pass = [&](const Finding& other) {
      return other.kind == Hazard::overflow && other.pass == finding->pass;
    };
    if (!finding || overflowed_.contains(finding->image) || std::ranges::any_of(in_images_, same_pass))
      return;
    finding->message = fmt::format("blending overflows {}", name_of(image(finding->image).format));
    add_image_finding(std::move(*finding), Extreme::saturated);
  }

  const Scene& scene_;
  std::int64_t draws_ = 0;
  std::map<Key, Entry> entries_;
  std::vector<Finding> in_images_;
  std::set<ImageId> checked_inputs_;
  /// Images whose extreme values have been accounted for.
  std::set<ImageId> overflowed_;
  /// What to report if the latest draws turn out to have overflowed.
  std::optional<Finding> blended_;
};

}  // namespace

std::vector<Finding> scan(const Scene& scene, const DebugOptions& options) {
  Scanner scanner(scene, options);
  Player(scene, scanner).draw(scene.time);
  return scanner.take_findings();
}

std::optional<std::size_t> first_bad_frame(const Scene& scene, std::span<const float> times,
                                           const DebugOptions& options,
                                           const std::function<void()>& on_frame) {
  Scanner scanner(scene, options);
  Player player(scene, scanner);
  std::optional<std::size_t> first_with_findings;
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    player.draw(times[frame]);
    for (const Finding& finding : scanner.take_findings()) {
      if (finding.fails()) return frame;
      if (!finding.accepted && !first_with_findings) first_with_findings = frame;
    }
    on_frame();
  }
  return first_with_findings;
}

}  // namespace assay::debug
