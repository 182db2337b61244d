#!/usr/bin/env bash
# Runs the AVX-512 kernels on a machine that lacks them, in the emulator Bochs, and
# checks that they pass their tests, and that they and some short runs give this
# machine's bits. It takes a few minutes.
#
# Usage: test_avx512.sh VMLINUZ STATIC_BUSYBOX
# From Debian it needs bochs, bochs-term, bochsbios, vgabios, isolinux, syslinux-common,
# xorriso and cpio, and the two files, of linux-image-cloud-amd64 and busybox-static.
set -euo pipefail
linux=$(realpath "$1") busybox=$(realpath "$2")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/root/{bin,dev,proc,tmp} "$work"/disc/isolinux

export CGO_ENABLED=0
go test -c -ldflags '-s -w' -o "$work/root/kernel.test" ./nn/internal/kernel
go build -ldflags '-s -w' -o "$work/root/sudokugnn" ./cmd/sudokugnn
cp scripts/short_runs.sh "$work/root"
cp "$busybox" "$work/root/busybox"
cd "$work"
cat >root/init <<'END'
#!/busybox sh
/busybox --install -s /bin
export PATH=/bin SUDOKUGNN_KERNELS=avx512
mount -t proc proc /proc
mount -t devtmpfs dev /dev
/kernel.test -test.v && /short_runs.sh /sudokugnn | sed 's/^/run: /'
sleep 1
reboot -f
END
chmod +x root/init
(cd root && find . | cpio --quiet -o -H newc) >disc/initrd
cp "$linux" disc/linux
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disc/isolinux
# Bochs 2.7 misreports the size of the compacted XSAVE area, for which Linux would turn AVX off.
echo 'default /linux initrd=/initrd console=ttyS0,115200 quiet clearcpuid=xsaves,xsavec,pku mitigations=off cryptomgr.notests acpi=off reboot=t panic=-1' >disc/isolinux/isolinux.cfg
xorriso -as mkisofs -quiet -o disc.iso -b isolinux/isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table disc 2>/dev/null
cat >bochsrc <<'END'
cpu: model=corei7_skylake_x, ips=200000000, reset_on_triple_fault=0
memory: guest=512, host=512
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console
display_library: term
speaker: enabled=0
sound: driver=dummy
panic: action=fatal
log: log
END
printf 'continue\nquit\n' >commands
# Bochs wants a terminal, and ends with an error at the guest's reboot.
TERM=vt100 timeout 1800 script -qc 'bochs -q -f bochsrc -rc commands' /dev/null >screen || true
tr -d '\r' <console >guest
grep -v 'bits of\|=== RUN' guest
grep -q 'PASS: TestTiersGiveEqualBits/avx512' guest
grep -qx PASS guest
diff <(root/short_runs.sh root/sudokugnn) <(sed -n 's/^run: //p' guest)
diff <(root/kernel.test -test.v | grep 'bits of' | sort -u) <(grep 'bits of' guest | sort -u)
echo "AVX-512 in Bochs gives this machine's bits"
