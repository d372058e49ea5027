package props

// masonry lays staggered courses of stones between two x, around z = 0.
func masonry(b *builder, from, to, bottom float32, courses int, thickness float32) {
	const height, length = 0.5, 1
	b.paint(matte, darkStone, 0)
	b.box(vec{(from + to) / 2, bottom, 0}, vec{to - from - 0.06, height*float32(courses) - 0.06, thickness - 0.12})
	for course := range courses {
		for x := from - float32(course%2)*length/2; x < to-0.01; x += length {
			left, right := max(x, from), min(x+length, to)
			b.paint(matte, stone, 0.2)
			b.box(vec{(left + right) / 2, bottom + float32(course)*height, 0}, vec{right - left - 0.04, height - 0.04, thickness + b.jitter(0.05)})
		}
	}
}

func battlements(b *builder, y, thickness float32) {
	for i := range 4 {
		b.paint(matte, stone, 0.2)
		b.box(vec{float32(i) - 1.5, y - 0.04, 0}, vec{0.56, 0.45, thickness})
	}
}

// wall and gate are four metres long.
func wall(b *builder) {
	masonry(b, -2, 2, 0, 4, 0.7)
	battlements(b, 2, 0.7)
}

func gate(b *builder) {
	masonry(b, -2, -1, 0, 5, 1.1)
	masonry(b, 1, 2, 0, 5, 1.1)
	masonry(b, -2, 2, 2.5, 2, 1.1)
	battlements(b, 3.5, 1.1)
	for _, x := range []float32{-1.5, 1.5} {
		b.paint(matte, 0xb32f3a, 0)
		b.face(vec{x - 0.3, 3.1, 0.6}, vec{x - 0.3, 1.7, 0.6}, vec{x, 1.4, 0.6}, vec{x + 0.3, 1.7, 0.6}, vec{x + 0.3, 3.1, 0.6})
		b.paint(matte, gold, 0)
		b.face(vec{x, 2.65, 0.61}, vec{x - 0.16, 2.35, 0.61}, vec{x, 2.05, 0.61}, vec{x + 0.16, 2.35, 0.61})
	}
}

func portcullis(b *builder) {
	b.paint(metal, iron, 0)
	for i := range 6 {
		b.box(vec{float32(i)*0.34 - 0.85, 0, 0}, vec{0.08, 2.5, 0.08})
	}
	for i := range 4 {
		b.box(vec{0, 0.35 + float32(i)*0.6, 0}, vec{2, 0.08, 0.12})
	}
}

func tower(b *builder) {
	b.paint(matte, darkStone, 0)
	b.turned(10, 1.45, 0, 1.3, 0.5, 1.15, 0.5, 1.1, 3.6)
	for course := range 6 {
		b.paint(matte, stone, 0.14)
		y := 0.5 + float32(course)*0.5
		b.at(vec{}, vec{0, float32(course%2) * 18, 0}, func() { b.turned(10, 1.24, y, 1.24, y+0.46) })
	}
	b.paint(matte, darkWood, 0)
	b.turned(10, 1.24, 3.45, 1.45, 3.7, 1.45, 3.85)
	b.paint(matte, slate, 0)
	b.turned(10, 1.7, 3.85, 0.85, 4.8, 0, 6.3)
	b.paint(metal, gold, 0)
	b.turned(4, 0.04, 6.1, 0.03, 7)
	b.paint(matte, 0xb32f3a, 0)
	b.at(vec{0, 6.78, 0}, vec{0, 0, -90}, func() { b.loft(rectangle(vec{}, 0.36, 0.03), []vec{{0, 0.8, 0}}) })
	for _, yaw := range []float32{0, 108} {
		b.at(vec{}, vec{0, yaw, 0}, func() { window(b, vec{0, 2.3, 1.2}, 0.22, 0.55) })
	}
}

func window(b *builder, sill vec, width, height float32) {
	b.paint(matte, darkWood, 0)
	b.box(sill.Sub(vec{0, 0.08, 0}), vec{width + 0.16, height + 0.16, 0.12})
	if width > 0.4 {
		b.box(sill, vec{0.06, height, 0.18})
		b.box(sill.Add(vec{0, height/2 - 0.03, 0}), vec{width, 0.06, 0.18})
	}
	b.paint(glow, flame, 0)
	b.box(sill, vec{width, height, 0.14})
}

func cottage(b *builder) {
	const width, depth, eaves, rise = 5.2, 4, 2.7, 1.9
	b.paint(matte, darkStone, 0)
	b.box(vec{}, vec{width + 0.2, 0.45, depth + 0.2})
	b.paint(matte, plaster, 0)
	b.loft(rectangle(vec{}, width, depth), rectangle(vec{0, eaves, 0}, width, depth), rectangle(vec{0, eaves + rise, 0}, width, 0.02))
	b.paint(matte, darkWood, 0)
	for _, corner := range rectangle(vec{}, width, depth) {
		b.box(corner, vec{0.24, eaves, 0.24})
	}
	b.box(vec{0, eaves - 0.25, 0}, vec{width + 0.12, 0.2, depth + 0.12})
	b.box(vec{0, eaves - 0.1, 0}, vec{width + 0.1, rise, 0.16})
	b.box(vec{0, 0, depth / 2}, vec{1.25, 2.15, 0.24})
	b.paint(matte, wood, 0)
	b.box(vec{0, 0.1, depth / 2}, vec{0.95, 1.9, 0.3})
	window(b, vec{-1.6, 1.15, depth / 2}, 0.7, 0.75)
	window(b, vec{1.6, 1.15, depth / 2}, 0.7, 0.75)
	b.at(vec{}, vec{0, 90, 0}, func() { window(b, vec{0, 1.15, width / 2}, 0.9, 0.75) })
	for _, yaw := range []float32{0, 180} {
		b.at(vec{0, eaves + rise + 0.05, 0}, vec{43.5, yaw, 0}, func() {
			for course := range 6 {
				b.paint(matte, tiles, 0.16)
				b.at(vec{0, 0, 0.28 + float32(course)*0.54}, vec{-6, 0, 0}, func() { b.box(vec{}, vec{width + 0.7 + b.jitter(0.06), 0.11, 0.64}) })
			}
		})
	}
	b.paint(matte, stone, 0)
	b.box(vec{1.5, eaves, -0.8}, vec{0.7, 2.6, 0.7})
	b.paint(matte, darkStone, 0)
	b.box(vec{1.5, eaves + 2.6, -0.8}, vec{0.85, 0.16, 0.85})
}

func stall(b *builder) {
	b.paint(matte, darkWood, 0)
	for _, corner := range rectangle(vec{}, 2.6, 1.9) {
		b.box(corner, vec{0.12, 2.6 - corner[2]*0.2, 0.12})
	}
	b.paint(matte, wood, 0)
	b.box(vec{0, 0, 0.75}, vec{2.5, 0.8, 0.5})
	b.box(vec{0, 0.8, 0.75}, vec{2.8, 0.08, 0.75})
	for stripe := range 7 {
		b.paint(matte, []uint32{0xc73e3e, 0xf6ecd8}[stripe%2], 0)
		b.at(vec{float32(stripe-3) * 0.42, 2.6, 0}, vec{12, 0, 0}, func() {
			b.box(vec{}, vec{0.42, 0.04, 2.3})
			b.box(vec{0, -0.2, 1.15}, vec{0.42, 0.22, 0.03})
		})
	}
	for i, fruit := range []uint32{0xe0452f, 0xf2a72e, 0x9ac43c, 0x8d4fb0} {
		b.paint(matte, fruit, 0)
		b.lump(vec{float32(i)*0.6 - 0.9, 0.98, 0.78}, vec{0.22, 0.14, 0.2})
	}
}

// fence is two metres long.
func fence(b *builder) {
	for _, x := range []float32{-0.9, 0.1} {
		b.paint(matte, darkWood, 0.1)
		b.at(vec{x, 0, 0}, vec{b.jitter(3), 0, b.jitter(3)}, func() { b.turned(4, 0.1, 0, 0.1, 0.85, 0, 0.97) })
	}
	for _, y := range []float32{0.3, 0.62} {
		b.paint(matte, wood, 0.15)
		b.at(vec{0, y, 0.07}, vec{0, 0, b.jitter(2)}, func() { b.box(vec{}, vec{2.05, 0.12, 0.05}) })
	}
}
