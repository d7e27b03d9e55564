#include "debug/trace.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fail.hpp"
#include "scene/parameter.hpp"
#include "scene/player.hpp"

namespace assay::debug {
namespace {

/// Shows each draw to a tracer before it is rendered, and freezes the images after the last one wanted.
class TracingBackend : public ProbingBackend {
 public:
  explicit TracingBackend(const TraceOptions& options)
      : ProbingBackend(options.debug), last_draw_(options.last_draw) {}

  void clear(ImageId image, const Color& color) final {
    if (frozen()) return;
    ProbingBackend::clear(image, color);
    cleared(image);
  }
  void draw(const Draw& draw) final {
    if (frozen()) return;
    drawing(draw, ++draws_);
    ProbingBackend::draw(draw);
  }
  void swap(ImageId a, ImageId b) final {
    if (frozen()) return;
    ProbingBackend::swap(a, b);
    swapped(a, b);
  }

  void play(const Scene& scene) {
    Player(scene, *this).draw(scene.time);
    if (last_draw_ && draws_ < *last_draw_)
      fail("there is no draw {}: the frame takes {}", *last_draw_, draws_);
  }

 protected:
  virtual void drawing(const Draw& draw, std::int64_t number) = 0;
  virtual void cleared(ImageId /*image*/) {}
  virtual void swapped(ImageId /*a*/, ImageId /*b*/) {}

 private:
  [[nodiscard]] bool frozen() const { return last_draw_ && draws_ >= *last_draw_; }

  std::optional<std::int64_t> last_draw_;
  std::int64_t draws_ = 0;
};

class PixelTracer final : public TracingBackend {
 public:
  PixelTracer(const Scene& scene, ImageId image, std::span<const Pixel> pixels, const TraceOptions& options)
      : TracingBackend(options), explained_(options.explained) {
    // An image that persists takes turns with the one that holds its last step.
    for (ImageId id = 0; id < scene.uses.size(); ++id) {
      const std::optional<ImageId> previous = scene.uses[id].previous;
      if (id != image && previous != image && scene.uses[image].previous != id) continue;
      for (const Pixel pixel : pixels) traces_[id].push_back({.image = image, .pixel = pixel});
    }
  }

  std::vector<PixelTrace> finish_traces(ImageId id) {
    for (PixelTrace& trace : traces_[id]) {
      trace.rendered = StoredPixel::at(read(id), trace.pixel);
      if (image(id).content) trace.start = trace.rendered;
      trace.traced =
          trace.fragments.empty() ? trace.start.value_or(trace.rendered) : trace.fragments.back().after;
    }
    return std::move(traces_[id]);
  }

 private:
  std::span<PixelTrace> traces_of(ImageId id) {
    return traces_.contains(id) ? traces_[id] : std::span<PixelTrace>();
  }

  void cleared(ImageId id) override {
    for (PixelTrace& trace : traces_of(id)) {
      trace.start = StoredPixel::at(read(id), trace.pixel);
      trace.fragments.clear();
    }
  }

  void swapped(ImageId a, ImageId b) override {
    if (traces_.contains(a)) traces_[a].swap(traces_[b]);
  }

  void drawing(const Draw& draw, std::int64_t number) override {
    for (PixelTrace& trace : traces_of(draw.target)) {
      // A target is not cleared for a pass that replaces all of it, so an earlier step may still be listed.
      const auto earlier_step = [&](const FragmentTrace& fragment) { return fragment.pass == draw.pass; };
      if (overwrites_target(draw) && std::ranges::any_of(trace.fragments, earlier_step)) {
        trace.start.reset();
        trace.fragments.clear();
      }
      for (FragmentTrace& fragment : trace_draw(*this, job_for(draw), trace.pixel, explained_)) {
        fragment.draw = number;
        trace.fragments.push_back(std::move(fragment));
      }
    }
  }

  bool explained_;
  std::map<ImageId, std::vector<PixelTrace>> traces_;
};

class VertexTracer final : public TracingBackend {
 public:
  VertexTracer(std::string_view pass, Vertex vertex, const TraceOptions& options)
      : TracingBackend(options), pass_(pass), vertex_(vertex) {}

  std::optional<VertexTrace> found;

 private:
  void drawing(const Draw& draw, std::int64_t number) override {
    if (!draw.mesh || (!pass_.empty() && draw.pass != pass_)) return;
    if (auto invocation = trace_draw(*this, job_for(draw), vertex_))
      found = {draw.pass, number, vertex_, std::move(*invocation)};
  }

  std::string_view pass_;
  Vertex vertex_;
};

}  // namespace

std::optional<std::size_t> PixelTrace::most_telling(std::string_view pass) const {
  std::optional<std::size_t> best;
  int best_rank = 0;
  for (std::size_t i = 0; i < fragments.size(); ++i) {
    const FragmentTrace& fragment = fragments[i];
    if (!fragment.invocation || (!pass.empty() && fragment.pass != pass)) continue;
    const int rank = (fragment.invocation->has_hazard() ? 2 : 0) + (fragment.fate == Fate::written ? 1 : 0);
    if (rank < best_rank) continue;
    best = i;
    best_rank = rank;
  }
  return best;
}

std::vector<PixelTrace> trace_pixels(const Scene& scene, ImageId image, std::span<const Pixel> pixels,
                                     const TraceOptions& options) {
  const ImageInfo& info = scene.images.at(image);
  for (const auto [x, y] : pixels) {
    if (x < 0 || y < 0 || x >= info.size.width || y >= info.size.height) {
      fail("pixel {},{} is outside '{}', which is {}x{} and counts from 0,0 at the top left", x, y, info.name,
           info.size.width, info.size.height);
    }
  }
  PixelTracer tracer(scene, image, pixels, options);
  tracer.play(scene);
  return tracer.finish_traces(image);
}

PixelTrace follow_fetch(const Scene& scene, const FragmentTrace& fragment, const Fetch& fetch,
                        const DebugOptions& options) {
  const auto importance = [](const Tap& tap) {
    const bool finite = std::ranges::all_of(tap.color, [](float x) { return std::isfinite(x); });
    return tap.border ? -1 : tap.weight + (finite ? 0 : 1);
  };
  const Tap& tap = *std::ranges::max_element(fetch.taps, {}, importance);
  if (tap.border)
    fail("that fetch reads only the border of '{}', which no pass writes", scene.images[fetch.image].name);
  // A draw never writes what it reads, so the texel is the same just after it.
  return std::move(trace_pixels(scene, fetch.image, {&tap.texel, 1}, {options, fragment.draw}).front());
}

VertexTrace trace_vertex(const Scene& scene, std::string_view pass, Vertex vertex,
                         const TraceOptions& options) {
  VertexTracer tracer(pass, vertex, options);
  tracer.play(scene);
  if (!tracer.found) {
    fail("no draw of {} has a vertex {} in instance {}",
         pass.empty() ? "this frame" : fmt::format("pass '{}'", pass), vertex.index, vertex.instance);
  }
  return std::move(*tracer.found);
}

const ScenePass& find_pass(const Scene& scene, std::string_view name) {
  std::vector<std::string> names;
  for (const ScenePass& pass : scene.passes) {
    if (pass.name == name) return pass;
    names.push_back(pass.name);
  }
  fail("{} has no pass '{}'{}", scene.path.string(), name, suggestion(name, names));
}

}  // namespace assay::debug
