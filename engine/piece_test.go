package engine_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

func cubesAt(xs ...float64) (pieces []engine.Piece) {
	for _, x := range xs {
		pieces = append(pieces, engine.Piece{Drawing: cubeDrawing, Local: geom.TRS(mgl64.Vec3{x, 0, 0}, mgl64.QuatIdent(), mgl64.Vec3{1, 1, 1})})
	}
	return pieces
}

var cubeDrawing = &engine.Drawing{Mesh: engine.Mesh{Primitive: "cube"}}

func pieceXs(w *engine.World, owner ecs.Entity) (xs []float64) {
	for e := range w.DrawnBy(owner) {
		xs = append(xs, w.Matrix(e).Translation().X())
	}
	return xs
}

func TestPiecesFollowTheirOwner(t *testing.T) {
	w := engine.NewWorld(engine.NewRegistry())
	owner, _ := w.Spawn(uuid.New(), "Fence", 0)
	w.SetPieces(owner, "post", 1, cubesAt(3)...)
	w.SetPieces(owner, "post", 0, cubesAt(1, 2)...)
	w.Transforms.Mut(owner).Position[0] = 10
	w.Generate(nil)
	if got := pieceXs(w, owner); !slices.Equal(got, []float64{11, 12, 13}) || w.Len() != 1 {
		t.Fatalf("pieces at %v in a world of %d", got, w.Len())
	}

	version := w.Pieces.Version()
	if w.SetPieces(owner, "post", 0, cubesAt(1, 2)...); w.Pieces.Version() != version {
		t.Error("equal pieces count as a change")
	}

	clone := w.Clone()
	clone.SetPieces(owner, "post", 0, cubesAt(5)...)
	if got := pieceXs(clone, owner); !slices.Equal(got, []float64{15, 13}) || len(pieceXs(w, owner)) != 3 {
		t.Errorf("the clone has pieces at %v and the original at %v", got, pieceXs(w, owner))
	}

	w.Disabled.Set(owner, engine.Disabled{})
	w.Generate(nil)
	for e := range w.Drawn() {
		if !w.Disabled.Has(e) || w.Owner(e) != owner || w.Geometry(e, nil) != assets.Primitive("cube") {
			t.Errorf("piece %v does not follow its owner", e)
		}
	}
	if w.Despawn(owner); w.Pieces.Len() != 0 || w.Matrices.Len() != 1 {
		t.Errorf("%d pieces outlive their owner", w.Pieces.Len())
	}
}

func TestStandInsArePicturedAndNothingElse(t *testing.T) {
	w := engine.NewWorld(engine.NewRegistry())
	owner, _ := w.Spawn(uuid.New(), "Ground", 0)
	shape := engine.NewLazyShape(assets.Primitive("cube").Bounds, func() *assets.Model {
		t.Error("the bounds alone built the shape")
		return nil
	})
	w.SetPieces(owner, "ground", 0,
		engine.Piece{Drawing: &engine.Drawing{Shape: shape, Use: engine.Exact}},
		engine.Piece{Drawing: &engine.Drawing{Shape: shape, Use: engine.StandIn}})
	drawn, pictured := slices.Collect(w.Drawn()), slices.Collect(w.Pictured())
	if len(drawn) != 1 || len(pictured) != 1 || w.Pieces.Get(drawn[0]).Use != engine.Exact || w.Pieces.Get(pictured[0]).Use != engine.StandIn {
		t.Fatalf("drawn %v, pictured %v", drawn, pictured)
	}
	if w.Pieces.Get(drawn[0]).Bounds(nil).IsEmpty() {
		t.Error("the shape has no bounds")
	}
}
