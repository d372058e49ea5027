package atomicfile

import (
	"fmt"
	"os"
	"time"
)

// patience is how long a rename waits for a reader to finish.
const patience = 2 * time.Second

// Rename is [os.Rename], which on Windows fails while anyone has the file open. Virus
// scanners, indexers and this program's own importers each do for a moment, so it waits for them.
func Rename(from, to string) error {
	err := os.Rename(from, to)
	for pause, deadline := time.Millisecond, time.Now().Add(patience); isHeld(err); pause = min(2*pause, patience/20) {
		if time.Now().After(deadline) {
			return fmt.Errorf("another program has it open, or it is protected: %w", err)
		}
		time.Sleep(pause)
		err = os.Rename(from, to)
	}
	return err
}
