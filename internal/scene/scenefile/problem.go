package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// maxProblems bounds the work on a file that is wrong throughout.
const maxProblems = 100

// Problem is a fault at a place in a file.
type Problem = yamltext.Problem

// Problems is the error of a file that cannot be read, in the order of the text.
type Problems []Problem

func (p Problems) Error() string {
	if len(p) > 1 {
		return fmt.Sprintf("%v (and %d more; `diorama check` lists them)", p[0], len(p)-1)
	}
	return p[0].Error()
}

// Faults collects problems by offset, before their lines are counted.
type Faults []yamltext.Error

// Add notes a problem at an offset.
func (f *Faults) Add(offset int, format string, args ...any) {
	if len(*f) < maxProblems {
		*f = append(*f, yamltext.Error{Offset: offset, Message: fmt.Sprintf(format, args...)})
	}
}

// AddError notes an error of the YAML parser.
func (f *Faults) AddError(err error) {
	located := &yamltext.Error{Message: err.Error()}
	errors.As(err, &located)
	f.Add(located.Offset, "%s", located.Message)
}

func (f *Faults) merge(other Faults) {
	*f = append(*f, other[:min(len(other), maxProblems-len(*f))]...)
}

// Locate returns the problems with their lines and columns in the text of the named file.
func (f Faults) Locate(name, text string) Problems {
	slices.SortStableFunc(f, func(a, b yamltext.Error) int { return cmp.Compare(a.Offset, b.Offset) })
	positions := yamltext.Positions{Text: text}
	var problems Problems
	for _, fault := range slices.Compact(f) {
		line, column := positions.At(fault.Offset)
		problems = append(problems, Problem{File: name, Line: line, Column: column, Message: fault.Message})
	}
	return problems
}
