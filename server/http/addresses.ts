import { BlockList } from "node:net";
import { networkInterfaces } from "node:os";

export interface MachineAddress {
  host: string;
  /** The network interface, such as `en0`. */
  device: string;
  /** True if the IP address is outside the private ranges, so that it may be reachable from the Internet. */
  isPublic: boolean;
}

const PRIVATE_SUBNETS = new BlockList();
PRIVATE_SUBNETS.addSubnet("10.0.0.0", 8);
PRIVATE_SUBNETS.addSubnet("100.64.0.0", 10);
PRIVATE_SUBNETS.addSubnet("169.254.0.0", 16);
PRIVATE_SUBNETS.addSubnet("172.16.0.0", 12);
PRIVATE_SUBNETS.addSubnet("192.168.0.0", 16);
PRIVATE_SUBNETS.addSubnet("fc00::", 7, "ipv6");

/** Matches the names of virtual network interfaces, which reach only this machine's containers and virtual machines. */
const VIRTUAL_INTERFACE_NAME_PATTERN = /^(?:docker|br-|bridge|virbr|vmnet|podman|cni)/;

const addressSortRank = ({ host, device, isPublic }: MachineAddress): number =>
  (VIRTUAL_INTERFACE_NAME_PATTERN.test(device) ? 4 : 0) + (isPublic ? 2 : 0) + (host.includes(":") ? 1 : 0);

/** Lists this machine's IP addresses, except loopback. The one that a teammate can most likely reach comes first. */
export function listAddresses(interfaces = networkInterfaces()): MachineAddress[] {
  return Object.entries(interfaces)
    .flatMap(([device, addresses = []]) =>
      addresses
        // Skip loopback addresses, and IPv6 addresses with a scope id (such as `%en0`), which browsers cannot open.
        .filter(({ internal, scopeid }) => !internal && !scopeid)
        .map(({ address, family }) => ({
          host: address,
          device,
          isPublic: !PRIVATE_SUBNETS.check(address, family === "IPv4" ? "ipv4" : "ipv6"),
        })),
    )
    .sort((a, b) => addressSortRank(a) - addressSortRank(b));
}

export const toOrigin = (host: string, port: number): string =>
  `http://${host.includes(":") ? `[${host}]` : host}:${port}`;

/**
 * Validates the public URL of a tunnel or proxy, and removes trailing slashes. Null if it cannot be a base for links.
 */
export function parsePublicAddress(typed: string): string | null {
  const url = URL.canParse(typed) ? new URL(typed) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search || url.hash) return null;
  return url.href.replace(/\/+$/, "");
}
