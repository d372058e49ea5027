package props

func fountain(b *builder) {
	b.paint(matte, stone, 0)
	b.turned(10, 1.8, 0, 1.7, 0.42, 1.8, 0.45, 1.8, 0.58, 1.5, 0.58, 1.5, 0.2)
	b.turned(8, 0.5, 0.2, 0.26, 0.7, 0.24, 1.05, 0.62, 1.3, 0.62, 1.4)
	b.paint(water, 0x2f86a8, 0)
	b.face(ring(10, 1.52, 0.45)...)
	b.paint(glow, crystalHue, 0)
	b.turned(5, 0, 1.5, 0.26, 1.95, 0, 2.7)
}

func lantern(b *builder) {
	b.paint(matte, darkStone, 0)
	b.turned(4, 0.26, 0, 0.18, 0.3)
	b.paint(matte, darkWood, 0)
	b.box(vec{}, vec{0.13, 2.5, 0.13})
	b.box(vec{0, 2.32, 0.25}, vec{0.08, 0.08, 0.8})
	b.at(vec{0, 1.8, 0.5}, vec{}, func() {
		b.paint(metal, iron, 0)
		b.turned(4, 0.24, 0.3, 0.03, 0.48, 0.02, 0.55)
		b.turned(4, 0.08, -0.05, 0.14, 0)
		b.paint(glow, flame, 0)
		b.turned(4, 0.12, 0, 0.17, 0.3)
	})
}

func crate(b *builder) {
	b.paint(matte, 0xb98a55, 0)
	b.box(vec{0, 0.02, 0}, vec{0.72, 0.76, 0.72})
	b.paint(matte, wood, 0)
	for side := range 4 {
		b.at(vec{}, vec{0, float32(side) * 90, 0}, func() {
			b.box(vec{0.35, 0, 0.35}, vec{0.1, 0.8, 0.1})
			b.box(vec{0, 0, 0.35}, vec{0.6, 0.1, 0.1})
			b.box(vec{0, 0.7, 0.35}, vec{0.6, 0.1, 0.1})
			b.at(vec{-0.3, 0.1, 0.35}, vec{0, 0, -45}, func() { b.box(vec{}, vec{0.09, 0.85, 0.07}) })
		})
	}
}

func barrel(b *builder) {
	b.paint(matte, wood, 0)
	b.turned(10, 0.32, 0, 0.4, 0.3, 0.4, 0.65, 0.32, 0.95, 0.28, 0.95, 0.28, 0.9)
	b.paint(metal, iron, 0)
	b.turned(10, 0.385, 0.18, 0.405, 0.26)
	b.turned(10, 0.405, 0.69, 0.385, 0.77)
}

func chest(b *builder) {
	trunk := func(x, width, grow float32) {
		at := func(y, depth float32) []vec { return rectangle(vec{x, y, 0}, width, depth+2*grow) }
		b.loft(at(0, 0.7), at(0.52, 0.7), at(0.7+grow, 0.52), at(0.78+grow, 0.22))
	}
	b.paint(matte, 0x7d3f26, 0)
	trunk(0, 1.1, 0)
	b.paint(metal, gold, 0)
	trunk(-0.42, 0.12, 0.02)
	trunk(0.42, 0.12, 0.02)
	b.box(vec{0, 0.44, 0}, vec{1.14, 0.06, 0.74})
	b.box(vec{0, 0.33, 0.36}, vec{0.16, 0.22, 0.07})
}
