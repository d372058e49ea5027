package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/internal/scene/measure"
)

type inspectCommand struct {
	File  string   `arg:"" help:"A scene, a project folder or a model."`
	JSON  bool     `help:"Print JSON."`
	Bones bool     `help:"List the bones of the first rig, posed and in world space."`
	Clip  string   `placeholder:"INDEX_OR_NAME" help:"Pose the models with this clip."`
	Time  *float64 `placeholder:"SECONDS" help:"Pose the models and timelines at this time."`
}

func (c *inspectCommand) Run(in *invocation) error {
	if c.Time != nil && math.IsNaN(*c.Time) {
		return usageError{errors.New("--time must be a number")}
	}
	s, d, err := in.openToRead(c.File)
	if err != nil {
		return err
	}
	defer s.close()
	var warnings []string
	if c.Clip != "" || c.Time != nil {
		seconds := 0.0
		if c.Time != nil {
			seconds = *c.Time
		}
		if warnings, err = anim.PoseWorld(d.World(), d.Library(), c.Clip, seconds); err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
	}
	report := inspect(d, c.Bones)
	report.Warn(warnings...)
	for _, entry := range s.editor.Log.Since(0) {
		if entry.Level >= core.LevelWarning {
			report.Warn(entry.Text)
		}
	}
	if c.JSON {
		return json.NewEncoder(in.stdout).Encode(report)
	}
	printReport(in.stdout, report)
	return nil
}

// inspection is what inspect prints.
type inspection struct {
	measure.Report
	Bones []measure.Bone `json:"bones,omitzero"`
}

func inspect(d *core.Document, bones bool) inspection {
	d.World().LoadAssets(d.Library(), engine.ClipAssets)
	d.LoadAssets()
	warnings := anim.Attach(d.World(), d.Library())
	report := inspection{Report: measure.World(d.World(), d.Library())}
	if bones {
		report.Bones = measure.Bones(d.World(), d.Library())
	}
	for _, e := range timeline.Store(d.World()).Entities() {
		warnings = append(warnings, timeline.Bind(d.World(), e).Problems(d.World(), e)...)
	}
	report.Warn(warnings...)
	return report
}

func runInspect(d *core.Document, args core.Args) (any, error) {
	return inspect(d, slices.Contains(args.Words, "--bones")), nil
}

func printReport(out io.Writer, report inspection) {
	point := func(v mgl64.Vec3) string {
		return fmt.Sprintf("%g, %g, %g", core.Round(v[0]), core.Round(v[1]), core.Round(v[2]))
	}
	fmt.Fprintf(out, "entities   %d\ntriangles  %d\n", report.Entities, report.Triangles)
	fmt.Fprintf(out, "min        %s\nmax        %s\ncentroid   %s\n", point(report.Min), point(report.Max), point(report.Centroid))
	for _, clip := range report.Clips {
		fmt.Fprintf(out, "clip       %s, %.3f s\n", strconv.Quote(clip.Name), clip.Duration)
	}
	for _, name := range report.Variants {
		fmt.Fprintf(out, "variant    %s\n", strconv.Quote(name))
	}
	for _, bone := range report.Bones {
		fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("bone       %s at %s %s", strconv.Quote(bone.Name), point(bone.Position), bone.Role)))
	}
	for _, warning := range report.Warnings {
		fmt.Fprintf(out, "warning    %s\n", warning)
	}
}
