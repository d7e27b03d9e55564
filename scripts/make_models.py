#!/usr/bin/python3
"""Writes the showcases' OBJ models, which are lofted solids with vertex colours.

usage: make_models.py DIR        (the shipped ones are in scenes/models)
Ships point along -z, and every model has +y up.
"""
import math
import random
import sys
from pathlib import Path

Vec = tuple[float, float, float]
Ring = list[Vec]
Section = tuple[float, float, float, float]  # z, half width, half height, y of the centre

DARK: Vec = (0.16, 0.17, 0.2)
WOOD: Vec = (0.38, 0.23, 0.13)
CHAMFER = [(1, -.35), (1, .35), (.62, 1), (-.62, 1), (-1, .35), (-1, -.35), (-.62, -1), (.62, -1)]
SQUARE = [(1., -1.), (1., 1.), (-1., 1.), (-1., -1.)]
ROUND = [(math.cos(k * math.tau / 10), math.sin(k * math.tau / 10)) for k in range(10)]


def shade(color: Vec, factor: float) -> Vec:
    return (color[0] * factor, color[1] * factor, color[2] * factor)


class Model:
    """Flat-shaded faces. Equal vertices and normals are written once."""

    def __init__(self) -> None:
        self.vertices: dict[str, int] = {}
        self.normals: dict[str, int] = {}
        self.faces: list[str] = []

    @staticmethod
    def _index(table: dict[str, int], values: tuple[float, ...], digits: int) -> int:
        text = " ".join(f"{round(value, digits) + 0.0:g}" for value in values)
        return table.setdefault(text, len(table) + 1)

    def face(self, ring: Ring, color: Vec) -> None:
        edges = list(zip(ring, ring[1:] + ring[:1]))
        area = [sum((a[i] - b[i]) * (a[j] + b[j]) for a, b in edges) for i, j in ((1, 2), (2, 0), (0, 1))]
        length = math.hypot(*area)
        if length > 1e-7:
            normal = self._index(self.normals, tuple(part / length for part in area), 2)
            corners = dict.fromkeys(self._index(self.vertices, point + color, 3) for point in ring)
            self.faces.append(" ".join(f"{corner}//{normal}" for corner in corners))

    def loft(self, rings: list[Ring], color: Vec) -> None:
        """Each ring runs counter-clockwise as seen from the next."""
        self.face(rings[0][::-1], color)
        for low, high in zip(rings, rings[1:]):
            for k in range(len(low)):
                self.face([low[k - 1], low[k], high[k], high[k - 1]], color)
        self.face(rings[-1], color)

    def hull(self, sections: list[Section], color: Vec, x: float = 0,
             outline: list[tuple[float, float]] = CHAMFER) -> None:
        self.loft([[(x + u * w, y + v * h, z) for u, v in outline] for z, w, h, y in sections], color)

    def box(self, center: Vec, half: Vec, color: Vec) -> None:
        x, y, z = center
        self.hull([(z + end * half[2], half[0], half[1], y) for end in (-1, 1)], color, x, SQUARE)

    def lathe(self, x: float, z: float, profile: list[tuple[float, float]], color: Vec) -> None:
        """Turns (y, radius) pairs, from the bottom up, about a vertical axis."""
        self.loft([[(x + r * u, y, z - r * v) for u, v in ROUND] for y, r in profile], color)

    def rod(self, start: Vec, end: Vec, radius: float, color: Vec) -> None:
        """Its end faces lie across z, along which it must run."""
        rings = [[(x + radius * u, y + radius * v, z) for u, v in ROUND] for x, y, z in (start, end)]
        self.loft(rings, color)

    def plate(self, outline: list[tuple[float, float]], side: int, y: float, half: float, color: Vec) -> None:
        """A bevelled slab over an (x, z) outline, clockwise from above; side -1 mirrors it."""
        points = [(side * x, z) for x, z in outline][::-side]
        cx, cz = (sum(point[i] for point in points) / len(points) for i in (0, 1))
        self.loft([[(cx + (x - cx) * k, y + dy, cz + (z - cz) * k) for x, z in points]
                   for k, dy in ((.86, -half), (1, 0), (.86, half))], color)

    def write(self, path: Path) -> None:
        lines = ["# Written by scripts/make_models.py"]
        for prefix, items in (("v", self.vertices), ("vn", self.normals), ("f", self.faces)):
            lines += [f"{prefix} {item}" for item in items]
        path.write_text("\n".join(lines) + "\n")


def section_at(sections: list[Section], z: float) -> tuple[float, float]:
    """The hull's half width, and the height of its deck."""
    a, b = next(pair for pair in zip(sections, sections[1:]) if z <= pair[1][0])
    t = (z - a[0]) / (b[0] - a[0])
    return a[1] + t * (b[1] - a[1]), a[2] + a[3] + t * (b[2] + b[3] - a[2] - a[3])


def clutter(ship: Model, lights: Model, sections: list[Section], x: float, paint: Vec, count: int) -> None:
    """Deck plating and rows of windows, which give a hull its scale."""
    rng = random.Random(count)
    bow, stern = sections[1][0], sections[-2][0]
    for _ in range(count):
        z = rng.uniform(bow, stern)
        width, deck = section_at(sections, z)
        half = (rng.uniform(.05, .2) * width, rng.uniform(.015, .07), rng.uniform(.05, .26))
        offset = rng.uniform(0, .62 * width - half[0])
        color = shade(paint, rng.choice((.35, .6, .8, .9, 1.1)))
        for side in (-1, 1):
            ship.box((x + side * offset, deck, z), half, color)
    for k in range(int((stern - bow) / .17)):
        z = bow + k * .17
        width, deck = section_at(sections, z)
        for side in (-1, 1):
            if rng.random() < .6:
                lights.box((x + side * .9 * width, .55 * deck, z), (.025, .02, .04), (1, 1, 1))


def engine(ship: Model, x: float, z: float, radius: float) -> None:
    profile = [(-3, .7), (-2.4, 1), (-.9, 1), (-.7, .72), (0, .92)]
    ship.hull([(z + dz * radius, r * radius, r * radius, 0) for dz, r in profile], shade(DARK, 1.6), x, ROUND)


def turret(ship: Model, x: float, y: float, z: float, paint: Vec) -> None:
    ship.hull([(z - .22, .12, .05, y), (z - .1, .2, .12, y), (z + .2, .2, .12, y)], paint, x)
    for side in (-1, 1):
        ship.box((x + side * .07, y + .04, z - .42), (.022, .022, .24), DARK)


def cruiser() -> tuple[Model, Model]:
    ship, lights = Model(), Model()
    paint, trim = (0.72, 0.75, 0.8), (0.1, 0.36, 0.75)
    body = [(-5, .2, .1, 0.), (-4.3, .52, .24, 0.), (-1, .85, .36, 0.), (-.4, 1.15, .42, 0.),
            (2.9, 1.3, .46, 0.), (3.5, 1.0, .34, 0.)]
    ship.hull(body, paint)
    clutter(ship, lights, body, 0, paint, 60)
    for z in (-3.9, -3.55):
        rings = [(end, *section_at(body, end)) for end in (z, z + .2)]
        ship.hull([(end, width + .015, deck + .015, 0) for end, width, deck in rings], trim)
    ship.hull([(.2, .2, .05, .45), (.9, .45, .2, .55), (2.6, .5, .24, .6), (3, .35, .1, .5)], paint)
    ship.hull([(1.5, .12, .05, .85), (1.8, .2, .2, .95), (2.4, .2, .2, .95)], shade(paint, .7))
    ship.hull([(1.65, .3, .04, 1.2), (1.85, .52, .09, 1.2), (2.3, .46, .09, 1.2)], paint)
    lights.box((0, 1.22, 1.74), (.3, .035, .04), (1, 1, 1))
    for z in (-2.7, -1.7, -.5):
        turret(ship, 0, section_at(body, z)[1] + .13, z, paint)
    engine(ship, 0, 4, .42)
    for side in (-1, 1):
        pod = [(-.9, .08, .06, 0.), (0, .34, .24, 0.), (3, .42, .32, 0.), (3.4, .3, .24, 0.)]
        ship.hull(pod, paint, side * 2)
        clutter(ship, lights, pod, side * 2, paint, 9)
        ship.hull([(2.1, .41, .31, 0), (2.6, .43, .33, 0)], trim, side * 2)
        ship.plate([(.9, -.3), (2, .8), (2, 2.6), (.9, 2.4)], side, 0, .1, shade(paint, .55))
        ship.plate([(2.2, 1.3), (3.2, 2.9), (3.2, 3.5), (2.2, 2.9)], side, 0, .05, trim)
        ship.box((side * 2, 0, -1.3), (.035, .035, .5), DARK)
        ship.box((side * .25, 1.5, 2.2), (.012, .3, .012), paint)
        engine(ship, side * 2, 3.9, .32)
    return ship, lights


def raider() -> tuple[Model, Model]:
    ship, lights = Model(), Model()
    paint, trim = (0.4, 0.38, 0.4), (0.7, 0.12, 0.07)
    body = [(-1.9, .15, .08, 0.), (-1, .62, .34, 0.), (2, .95, .46, 0.), (2.8, .6, .3, 0.)]
    ship.hull(body, paint)
    clutter(ship, lights, body, 0, paint, 28)
    ship.hull([(0, .05, .04, .45), (1.2, .26, .2, .58), (2, .2, .26, .66), (2.9, .02, .05, .95)], trim)
    for side in (-1, 1):
        prong = [(-4.6, .02, .02, 0.), (-2.4, .34, .18, 0.), (1.2, .45, .28, 0.), (2.4, .25, .16, 0.)]
        ship.hull(prong, paint, side * 1.35)
        clutter(ship, lights, prong, side * 1.35, paint, 14)
        ship.plate([(1.5, -.6), (3.1, -1.7), (2.9, .6), (1.5, 2)], side, 0, .1, trim)
        ship.plate([(2.8, -1.2), (3.1, -3), (3.3, -1), (2.9, 1.3)], side, 0, .12, paint)
        ship.plate([(.5, -.6), (1.3, -1.2), (1.3, 1.8), (.5, 2.2)], side, 0, .14, DARK)
        turret(ship, side * 1.35, .34, -.6, trim)
        engine(ship, side * .5, 3.2, .34)
    return ship, lights


def fighter() -> Model:
    ship = Model()
    ship.hull([(-1, .02, .02, 0), (-.3, .13, .09, 0), (.45, .18, .12, 0), (.6, .12, .08, 0)], (.9, .9, .9))
    ship.hull([(-.45, .02, .01, .07), (-.15, .07, .06, .1), (.2, .05, .03, .11)], shade(DARK, .4))
    for side in (-1, 1):
        ship.plate([(.1, -.2), (.75, .35), (.75, .6), (.1, .5)], side, 0, .03, (.75, .75, .75))
        ship.hull([(-.25, .01, .01, 0), (.3, .05, .05, 0), (.65, .04, .09, 0)], (.4, .4, .4), side * .75)
    return ship


def pine() -> Model:
    """One unit tall, with snow lying on each tier."""
    tree, rng = Model(), random.Random(4)

    def ring(radii: list[float], scale: float, y: float, droop: float, turn: float) -> Ring:
        angles = [turn - k * math.tau / len(radii) for k in range(len(radii))]
        return [(scale * r * math.cos(a), y - droop * r, scale * r * math.sin(a))
                for r, a in zip(radii, angles)]

    tree.loft([ring([1] * 7, .028, y, 0, 0) for y in (-.1, .3)], (.2, .12, .08))
    for tier in range(7):
        radii = [rng.uniform(.88, 1.1) * (.7 if k % 2 else 1) for k in range(18)]
        reach, y, turn = .3 - .037 * tier, .27 + .103 * tier, rng.random()
        tip = ring(radii, 0, y + .115, 0, turn)
        tree.loft([ring(radii, .3 * reach, y - .08, 0, turn), ring(radii, reach, y, .42 * reach, turn), tip],
                  (.08, .26 + .01 * tier, .2))
        tree.loft([ring(radii, .84 * reach, y + .02, .36 * reach, turn),
                   ring(radii, .78 * reach, y + .042, .33 * reach, turn), ring(radii, 0, y + .13, 0, turn)],
                  (.93, .95, 1))
    return tree


def rock() -> Model:
    stone, rng = Model(), random.Random(9)
    rings = []
    for y, radius in ((-.9, .35), (-.55, .8), (0, 1), (.5, .85), (.85, .4)):
        reach = [radius * rng.uniform(.8, 1.1) for _ in ROUND]
        rings.append([(r * u, y + rng.uniform(-.12, .12), -r * v) for r, (u, v) in zip(reach, ROUND)])
    stone.loft(rings, (1, 1, 1))
    return stone


def walker() -> Model:
    """Without legs, which a scene moves by themselves. The lantern's flame belongs at (0.3, 0.84, -0.5)."""
    body, coat, wool = Model(), (.8, .13, .09), (.95, .9, .8)
    body.lathe(0, 0, [(.47, .33), (.8, .25), (1.08, .22), (1.19, .11)], coat)
    body.lathe(0, 0, [(.42, .32), (.46, .355), (.52, .33)], wool)
    body.lathe(0, 0, [(1.12, .14), (1.17, .175), (1.23, .13)], (.95, .65, .15))
    body.lathe(0, -.02, [(1.2, .09), (1.28, .145), (1.4, .14)], (.9, .62, .48))
    body.lathe(0, 0, [(1.34, .165), (1.42, .17)], wool)
    body.lathe(0, .01, [(1.42, .155), (1.52, .115), (1.6, .02)], coat)
    body.lathe(0, .01, [(1.58, .02), (1.62, .055), (1.68, .03)], wool)
    body.hull([(.18, .16, .2, .92), (.34, .17, .2, .9), (.42, .12, .14, .86)], shade(WOOD, 1.2))
    body.rod((.3, 1.02, -.47), (.19, 1.04, .03), .068, coat)
    body.rod((-.19, 1.04, -.03), (-.3, .76, .3), .075, coat)
    body.rod((-.3, .76, .3), (0, .36, 1.05), .009, WOOD)
    body.box((.3, 1.02, -.5), (.045, .045, .05), wool)
    body.lathe(.3, -.5, [(.91, .085), (.98, .02)], DARK)
    body.lathe(.3, -.5, [(.74, .07), (.77, .075)], DARK)
    return body


def boot() -> Model:
    leg = Model()
    leg.hull([(-.2, .05, .035, .035), (-.12, .085, .055, .055), (.08, .07, .07, .07), (.14, .055, .06, .06)],
             shade(WOOD, .5))
    leg.lathe(0, .03, [(.08, .07), (.3, .08), (.5, .07)], DARK)
    return leg


def sled() -> Model:
    frame, rng = Model(), random.Random(2)
    for side in (-1, 1):
        runner = [(-.62, .03, .02, .36), (-.56, .03, .03, .16), (-.4, .035, .03, .04), (.55, .035, .03, .04)]
        frame.hull(runner, (.7, .14, .1), side * .36, SQUARE)
        for z in (-.25, .35):
            frame.box((side * .36, .16, z), (.02, .12, .025), WOOD)
    frame.rod((0, .36, -.63), (0, .36, -.6), .02, WOOD)
    frame.box((0, .36, -.61), (.36, .015, .015), WOOD)
    frame.box((0, .29, .05), (.39, .015, .44), shade(WOOD, 1.5))
    for row in range(3):
        for k in range(4 - row):
            x, y, z = (k - 1.5 + row / 2) * .15, .38 + .125 * row, rng.uniform(0, .1)
            frame.rod((x, y, z - .36), (x, y, z + .36), .075, shade(WOOD, rng.uniform(.8, 1.3)))
            frame.rod((x, y, z), (x, y, z + .365), .058, (.85, .66, .42))
    return frame


def cabin() -> tuple[Model, Model]:
    """Its door faces +z."""
    house, windows, rng = Model(), Model(), random.Random(6)

    def roof(low: float, high: float, reach: float, depth: float, color: Vec) -> None:
        for side in (-1, 1):
            outline = [(0, 2.5 + low), (reach, 2.5 + low - .72 * reach), (reach, 2.5 + high - .72 * reach),
                       (0, 2.5 + high)]
            house.loft([[(side * x, y, z) for x, y in outline[::side]] for z in (-depth, depth)], color)

    for row in range(13):
        y = .1 + .19 * row
        half = min(1.42, (2.5 - y) / .72)
        for side in (-1, 1):
            house.hull([(side * 1.2 + dz, half, h, y) for dz, h in ((-.1, .05), (0, .1), (.1, .05))],
                       shade(WOOD, rng.uniform(.8, 1.2)), 0, SQUARE)
            if row < 8:
                house.rod((side * 1.25, y + .09, -1.42), (side * 1.25, y + .09, 1.42), .105,
                          shade(WOOD, rng.uniform(.8, 1.2)))
    roof(0, .08, 1.65, 1.55, shade(WOOD, .6))
    roof(.08, .26, 1.6, 1.5, (.93, .95, 1))
    house.box((.7, 2.4, -.4), (.2, .5, .2), (.4, .38, .4))
    house.box((-.5, .65, 1.3), (.32, .65, .03), shade(WOOD, .55))
    house.box((.55, 1, 1.3), (.34, .32, .02), shade(WOOD, .4))
    house.box((-1.35, 1, 0), (.02, .32, .34), shade(WOOD, .4))
    for across in (-.15, .15):
        for y in (.86, 1.14):
            windows.box((.55 + across, y, 1.32), (.125, .115, .02), (1, 1, 1))
            windows.box((-1.37, y, across), (.02, .115, .125), (1, 1, 1))
    return house, windows


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    models = {"fighter": fighter(), "pine": pine(), "rock": rock(), "walker": walker(), "boot": boot(),
              "sled": sled()}
    for name, (model, lights) in (("cruiser", cruiser()), ("raider", raider()), ("cabin", cabin())):
        models |= {name: model, f"{name}_lights": lights}
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, model in models.items():
        model.write(folder / f"{name}.obj")


if __name__ == "__main__":
    main()
