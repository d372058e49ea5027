package app

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
)

// frameReport is what render --frames prints. Times are in milliseconds.
type frameReport struct {
	Median    float64            `json:"frame_ms"`
	Fastest   float64            `json:"min_ms"`
	Slowest   float64            `json:"max_ms"`
	CPU       float64            `json:"cpu_ms"`
	Prepare   float64            `json:"prepare_ms"`
	Passes    map[string]float64 `json:"pass_ms"`
	Frames    int                `json:"frames"`
	Width     int                `json:"width"`
	Height    int                `json:"height"`
	Samples   int                `json:"msaa"`
	Quality   string             `json:"quality"`
	Draws     int                `json:"draws"`
	Triangles int                `json:"triangles"`
	Instances map[string]int     `json:"instances"`
	Memory    int                `json:"gpu_bytes"`
	Device    string             `json:"device"`
}

func timeFrames(renderer *render.Renderer, frame view.Frame, count int, moving bool) (*frameReport, error) {
	const warmUp = 2
	advance := func() error { return nil }
	if moving {
		frame.World = frame.World.Clone() // an image that follows shows the scene unmoved
		tick := engine.NewWorldTick(frame.World, 0)
		defer func() { _ = tick.Close() }() // only scripts can fail there
		driver := anim.InstallClips(tick, frame.World, frame.Library)
		driver.HoldEntities = true
		driver.ScreenSize = func(e ecs.Entity) float32 { return renderer.ScreenSize(frame.World, e) }
		if err := tick.Commit(); err != nil {
			return nil, err
		}
		advance = func() error {
			frame.Camera.Rotation = mgl64.QuatRotate(mgl64.DegToRad(0.2), mgl64.Vec3{0, 1, 0}).Mul(frame.Camera.Rotation)
			return tick.Tick(1.0 / 60)
		}
	}
	var times, cpuTimes []time.Duration
	var stats view.Stats
	for i := -warmUp; i < count; i++ {
		start := time.Now()
		if err := advance(); err != nil {
			return nil, err
		}
		advanced := time.Since(start)
		// Timing each pass can slow a frame, so that is left to the warm-up.
		frame.Timed = i == -1
		took, last, err := renderer.Measure(&frame)
		if err != nil {
			return nil, err
		}
		if frame.Timed {
			stats = last
		} else if i >= 0 {
			times, cpuTimes = append(times, advanced+took), append(cpuTimes, advanced+last.CPU)
		}
	}
	n := stats.Culling
	report := &frameReport{
		Median: median(times), Fastest: milliseconds(slices.Min(times)), Slowest: milliseconds(slices.Max(times)), CPU: median(cpuTimes),
		Prepare: milliseconds(stats.Prepare), Passes: map[string]float64{}, Frames: count,
		Width: stats.Width, Height: stats.Height, Samples: stats.Samples, Quality: frame.Quality.String(),
		Draws: stats.Draws, Triangles: stats.Triangles, Memory: stats.MemoryUsed, Device: stats.Device,
		Instances: map[string]int{"outside": n.Outside, "hidden": n.Hidden, "full": n.Full, "simplified": n.Simplified, "specks": n.Specks},
	}
	for _, pass := range stats.Passes {
		report.Passes[pass.Name] = milliseconds(pass.GPU)
	}
	return report, nil
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func median(times []time.Duration) float64 {
	sorted := slices.Sorted(slices.Values(times))
	return milliseconds((sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2)
}

func (r *frameReport) print(out io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(r)
	}
	_, err := fmt.Fprintf(out, "%.2f ms a frame (median of %d; %.2f to %.2f; %.2f on the CPU) at %dx%d, %d draws, %d triangles, on %s\n",
		r.Median, r.Frames, r.Fastest, r.Slowest, r.CPU, r.Width, r.Height, r.Draws, r.Triangles, r.Device)
	return err
}
