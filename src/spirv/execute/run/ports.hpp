// The steps that copy between a batch and the slots.
#pragma once

#include <algorithm>

#include "spirv/execute/run/machine.hpp"

namespace assay::spirv {

template <class F>
struct PortSteps {
  static const Step<F>* vertex_input(Machine<F>& machine, const Step<F>* step) {
    const VertexBatch<F>& batch = *machine.vertex_batch;
    const auto port = static_cast<Port>(step->operation->immediate);
    // The batch need not fill its last block.
    const std::size_t last = batch.elements() - 1;
    if (port != Port::attribute) {
      const Word<F>* indices = port == Port::vertex_index ? batch.vertex_index : batch.instance_index;
      return read<Word<F>>(machine, step,
                           [&](std::size_t element) { return indices[std::min(element, last)]; });
    }
    const auto location = static_cast<int>(step->operation->detail / 4);
    const auto component = static_cast<int>(step->operation->detail % 4);
    return read<F>(machine, step, [&](std::size_t element) {
      if (location >= batch.location_count) return F(component == 3 ? 1.0F : 0.0F);
      return batch.attributes[std::min(element, last) * batch.location_count + location][component];
    });
  }

  static const Step<F>* vertex_output(Machine<F>& machine, const Step<F>* step) {
    const VertexBatch<F>& batch = *machine.vertex_batch;
    const std::uint32_t index = step->operation->detail;
    const bool position = static_cast<Port>(step->operation->immediate) == Port::position;
    const std::size_t elements = batch.elements();
    return write<F>(machine, step, [&](std::size_t element, const F& x) {
      if (element >= elements) return;
      (position ? batch.positions[element][index] : batch.varyings[element * machine.varying_count + index]) =
          x;
    });
  }

  static const Step<F>* fragment_input(Machine<F>& machine, const Step<F>* step) {
    const FragmentBatch<F>& batch = *machine.fragment_batch;
    const Fragment<F>* fragments = batch.fragments.data();
    const std::uint32_t index = step->operation->detail;
    switch (static_cast<Port>(step->operation->immediate)) {
      case Port::front_facing:
        return read<Mask<F>>(machine, step, [&](std::size_t i) { return fragments[i].front_facing; });
      case Port::helper:
        return read<Mask<F>>(machine, step, [&](std::size_t i) { return !fragments[i].live; });
      case Port::varying: {
        const F* varyings = batch.varyings;
        const std::size_t count = machine.varying_count;
        return read<F>(machine, step,
                       [&](std::size_t i) { return varyings[varying_place<F>(i, index, count)]; });
      }
      case Port::target_uv: {
        const Vec2<F> inverse_size = splat<F>(batch.inverse_size);
        return read<F>(machine, step,
                       [&](std::size_t i) { return target_uv(fragments[i].coord, inverse_size)[index]; });
      }
      default:
        return read<F>(machine, step, [&](std::size_t i) {
          return index < 2    ? fragments[i].coord[index]
                 : index == 2 ? fragments[i].depth
                              : fragments[i].inverse_w;
        });
    }
  }

  static const Step<F>* fragment_output(Machine<F>& machine, const Step<F>* step) {
    Fragment<F>* fragments = machine.fragment_batch->fragments.data();
    const auto index = static_cast<int>(step->operation->detail);
    switch (static_cast<Port>(step->operation->immediate)) {
      case Port::discarded:
        return write<Mask<F>>(machine, step, [&](std::size_t i, const Mask<F>& discarded) {
          fragments[i].live = fragments[i].live && !discarded;
        });
      case Port::depth:
        return write<F>(machine, step, [&](std::size_t i, const F& x) { fragments[i].depth = x; });
      default:
        return write<F>(machine, step, [&](std::size_t i, const F& x) { fragments[i].color[index] = x; });
    }
  }

 private:
  template <class T>
  ASSAY_INLINE static const Step<F>* read(const Machine<F>& machine, const Step<F>* step,
                                          const auto& from_element) {
    const auto out = machine.template slot<T>(step, 0);
    const std::size_t first = machine.first_element;
    each_vector<F, Exact<F>>(machine.region().blocks, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      out.write(lane, k, from_element(first + lane / lanes<F> + k));
    });
    return step + 1;
  }

  template <class T>
  ASSAY_INLINE static const Step<F>* write(const Machine<F>& machine, const Step<F>* step,
                                           const auto& to_element) {
    const auto value = machine.template slot<T>(step, 0);
    const std::size_t first = machine.first_element;
    each_vector<F, Exact<F>>(machine.region().blocks, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      to_element(first + lane / lanes<F> + k, unless_lost(machine, lane, k, value(lane, k)));
    });
    return step + 1;
  }

  template <class T>
  ASSAY_INLINE static T unless_lost([[maybe_unused]] const Machine<F>& machine,
                                    [[maybe_unused]] std::size_t lane, [[maybe_unused]] int k, const T& x) {
    if constexpr (!Uncertain<F>) {
      return x;
    } else if constexpr (std::is_same_v<T, F>) {
      return select(machine.lost(lane, k), F::unbounded(), x);
    } else {
      return x && !machine.lost(lane, k);  // the unbounded colour covers a discard too
    }
  }
};

}  // namespace assay::spirv
