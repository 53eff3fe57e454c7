// The /info server as one would first write it in Go: each request appends and syncs.
// Usage: go_server FILE
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"syscall"
)

func main() {
	file, err := os.OpenFile(os.Args[1], os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		log.Fatal(err)
	}
	descriptor := int(file.Fd())
	// No lock is held across the sync, so the kernel is free to merge those that overlap.
	http.HandleFunc("POST /info", func(reply http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err == nil {
			_, err = file.Write(append(body, '\n'))
		}
		if err == nil {
			err = syscall.Fdatasync(descriptor)
		}
		if err != nil {
			http.Error(reply, "fail", http.StatusInternalServerError)
			return
		}
		fmt.Fprint(reply, "success")
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("listening on http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
