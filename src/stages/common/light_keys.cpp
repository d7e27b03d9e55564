#include "stages/common/light_keys.hpp"

#include "stages/common/setup.hpp"

namespace assay {

Parameter light_parameter() {
  const std::vector<Parameter> lamp = {
      param::vec3("position", "In the world."),
      param::vec3("color", "At the lamp itself.").or_else({1, 0.7, 0.4}),
      param::number("range", "Where its light has faded to nothing.").at_least(1e-6).or_else(5)};
  const std::vector<Parameter> fog = {
      param::vec3("color", "What far things fade to.").or_else({0.7, 0.75, 0.85}),
      param::number("start", "The distance from the eye at which it starts.").or_else(10),
      param::number("depth", "How much further it hides everything.").at_least(1e-6).or_else(50)};
  return param::table("light", "Default: the last earlier pass's, if there is one.",
                      {param::vec3("direction", "Towards the sun.").or_else({-0.5, 0.7, 0.4}),
                       param::vec3("color", "Of the sun.").or_else({0.85, 0.78, 0.66}),
                       param::vec3("sky", "Ambient light from above.").or_else({0.3, 0.36, 0.48}),
                       param::vec3("bounce", "Ambient light from below.").or_else({0.14, 0.13, 0.13}),
                       param::tables("lamp", "Point lights, at most 8.", lamp),
                       param::table("fog", "Fades things with their distance.", fog).optional()})
      .named_type("light");
}

Value find_light(const PassSetup& setup) {
  Value light = setup.keys()["light"];
  for (const Value& pass : setup.all_keys()) {
    const std::string& stage = pass["stage"].text();
    if ((stage == "mesh" || stage == "terrain") && pass["light"].given()) light = pass["light"];
    if (&pass.place() == &setup.keys().place()) break;
  }
  if (const std::size_t count = light["lamp"].items().size(); count > Lighting::max_lamps) {
    light["lamp"].fail("{} lamps are past the limit of {} a pass", count, Lighting::max_lamps);
  }
  return light;
}

Lighting read_lighting(const Value& light, const Moment& now) {
  const Float3 sky = light["sky"].vec3(now.time);
  const Float3 bounce = light["bounce"].vec3(now.time);
  const Float3 to_sun = normalize_or(light["direction"].vec3(now.time), {0, 0, 0});
  if (to_sun == Float3{0, 0, 0}) light["direction"].fail("the light's direction must not be zero");
  Lighting lighting{.to_sun = to_vec(to_sun),
                    .sun = to_vec(light["color"].vec3(now.time)),
                    .ambient = to_vec((sky + bounce) * 0.5F),
                    .ambient_tilt = to_vec((sky - bounce) * 0.5F),
                    .eye = to_vec(now.camera.eye)};
  for (const Value& lamp : light["lamp"].items()) {
    const float range = lamp["range"].number(now.time);
    lighting.lamps[lighting.lamp_count++] = {to_vec(lamp["position"].vec3(now.time)), 1 / (range * range),
                                             to_vec(lamp["color"].vec3(now.time))};
  }
  if (const Value fog = light["fog"]; fog.given()) {
    lighting.fog = to_vec(fog["color"].vec3(now.time));
    lighting.fog_start = fog["start"].number(now.time);
    lighting.fog_scale = 1 / fog["depth"].number(now.time);
  }
  return lighting;
}

}  // namespace assay
