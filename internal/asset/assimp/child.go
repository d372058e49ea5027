package assimp

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"

	"github.com/diorama-editor/diorama/internal/asset/pack"
)

// ServeIfChild does one import and exits if this process was started for that, and otherwise returns at once.
// It must be the first thing that main does.
func ServeIfChild() {
	if os.Getenv(childVariable) == "" {
		return
	}
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve() error {
	message, err := readMessage(os.Stdin)
	if err != nil {
		return err
	}
	req, err := pack.Unmarshal[request](message)
	if err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	limitResources(min(maxMemory, baseMemory+memoryPerByte*uint64(len(message))))
	res, err := convert(req.Data)
	if err != nil {
		res = &response{Error: err.Error()}
	}
	_, err = os.Stdout.Write(pack.Marshal(res))
	return err
}

func writeMessage(w io.Writer, message []byte) error {
	if err := binary.Write(w, binary.LittleEndian, uint64(len(message))); err != nil {
		return err
	}
	_, err := w.Write(message)
	return err
}

func readMessage(r io.Reader) ([]byte, error) {
	var size uint64
	if err := binary.Read(r, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	message := make([]byte, min(size, maxMemory))
	_, err := io.ReadFull(r, message)
	return message, err
}
