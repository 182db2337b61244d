package cli

import (
	"fmt"
	"math"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/web"
)

type serveOptions struct {
	addr   string
	model  modelChoice
	server web.Options
}

func newServeCommand() *cobra.Command {
	o := serveOptions{server: web.Options{MaxRounds: web.DefaultMaxRounds, Timeout: web.DefaultTimeout}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Watch the network think in a browser, and solve over HTTP",
		Long: `Serve a page on which to type, paste or generate a puzzle and watch it being solved,
round by round. POST /api/solve answers as "solve --format json" does.`,
		Example: `  sudokugnn serve
  sudokugnn serve --checkpoint runs/mine/best.safetensors
  sudokugnn serve --addr 0.0.0.0:8080    # for everyone on this network`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	cmd.Flags().StringVar(&o.addr, "addr", "127.0.0.1:8080", "`HOST:PORT` to listen on; port 0 picks a free one")
	o.model.addFlags(cmd, "both, for the page to choose from")
	intFlag(cmd, &o.server.MaxRounds, "max-rounds", 1, math.MaxInt32, "greatest round budget that a request may ask for")
	durationFlag(cmd, &o.server.Timeout, "timeout", "time limit for the work on one request")
	threadsFlag(cmd, &o.server.Threads)
	return cmd
}

func (o serveOptions) run(cmd *cobra.Command) (err error) {
	_, port, _ := net.SplitHostPort(o.addr) // an error leaves the port empty
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return usagef("--addr %q: want HOST:PORT, such as 127.0.0.1:8080", o.addr)
	}
	if _, o.server.Model, err = o.model.load(true); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", o.addr)
	if err != nil {
		return fmt.Errorf("%w (choose another address with --addr)", err)
	}
	announceServer(cmd, *listener.Addr().(*net.TCPAddr))
	return web.Serve(cmd.Context(), listener, o.server)
}

// announceServer prints the page's address, which is the command's result.
func announceServer(cmd *cobra.Command, address net.TCPAddr) {
	if !address.IP.IsLoopback() {
		cmd.PrintErrf("Anyone who can reach port %d of this machine can use the server.\n", address.Port)
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1) // browsers do not open 0.0.0.0
	}
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", &address) // a failed write need not stop the server
	cmd.PrintErrln("Open that address in a browser. Ctrl-C stops the server.")
}
