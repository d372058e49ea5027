package scenefile

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/google/uuid"
	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/engine"
)

// cubes returns a scene of cubes in groups of 100.
func cubes(count int) []byte {
	ids := rand.NewChaCha8([32]byte{})
	text := []byte("diorama: 1\nname: Cubes\nentities:\n")
	var group uuid.UUID
	for i := range count {
		if i%100 == 0 {
			group = uuid.Must(uuid.NewRandomFromReader(ids))
			text = fmt.Appendf(text, "  - id: %s\n    name: Group%d\n", group, i/100)
		}
		text = fmt.Appendf(text, "  - id: %s\n    name: Cube%d\n    parent: %s\n    components:\n      transform:\n"+
			"        position: [%d, 0.5, %d]\n      mesh:\n        primitive: cube\n", uuid.Must(uuid.NewRandomFromReader(ids)), i, group, i%300*2, i/300*2)
	}
	return text
}

func openCubes(b *testing.B, data []byte) *File {
	f, err := Open("cubes", data, engine.NewWorld(engine.NewRegistry()), Options{})
	if err != nil {
		b.Fatal(err)
	}
	return f
}

func bySize(b *testing.B, run func(b *testing.B, data []byte)) {
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { run(b, cubes(count)) })
	}
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkOpen(b *testing.B) {
	bySize(b, func(b *testing.B, data []byte) {
		before := heapInUse()
		var f *File
		for b.Loop() {
			f = openCubes(b, data)
		}
		b.ReportMetric((heapInUse()-before+float64(len(data)))/float64(f.world.Len()), "kept-B/entity")
	})
}

// BenchmarkReaders compares opening a scene with only parsing it by yaml.v3.
func BenchmarkReaders(b *testing.B) {
	data := cubes(10_000)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			openCubes(b, data)
		}
	})
	b.Run("yaml.v3", func(b *testing.B) {
		for b.Loop() {
			if err := yaml.Unmarshal(data, new(yaml.Node)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func benchmarkWrite(b *testing.B, edit func(w *engine.World)) {
	bySize(b, func(b *testing.B, data []byte) {
		f := openCubes(b, data)
		for b.Loop() {
			edit(f.world)
			if _, err := f.Text(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkWriteAfterOneEdit(b *testing.B) {
	benchmarkWrite(b, func(w *engine.World) { w.Transforms.Mut(w.FirstChild(w.FirstChild(w.Root()))).Position[1]++ })
}

func BenchmarkWriteAfterEditingAll(b *testing.B) {
	benchmarkWrite(b, func(w *engine.World) {
		for e := range w.Descendants(w.Root()) {
			w.Transforms.Mut(e).Scale[0]++
		}
	})
}

func BenchmarkMerge(b *testing.B) {
	base := cubes(100_000)
	side := func(name string) Source { return Source{name, []byte(edited(string(base), name, "Renamed"))} }
	ours, theirs := side("Cube1"), side("Cube2")
	for b.Loop() {
		if _, _, err := (Merging{Registry: engine.NewRegistry()}).Merge(Source{"base", base}, ours, theirs); err != nil {
			b.Fatal(err)
		}
	}
}
