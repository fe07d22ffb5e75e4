// Every rule and every format is tried on every text.

/** Rules about a string. Each holds for some of the texts, and not for others. */
export const RULES = [
  'self.size() == 2', 'self < "b"', 'self.contains(".") && !self.startsWith("1") || self.endsWith("i")', 'self in ["a", "1"]', 'self in {"a": 1, "constructor": 2}',
  'self.charAt(1) == "b"', 'self.charAt(2) == ""', 'self.indexOf("b") == 1', 'self.indexOf("a", 1) > 0', 'self.lastIndexOf("a") > 0', 'self.lastIndexOf("a", 1) == 0',
  'self.lowerAscii() == self', 'self.upperAscii() == self', 'self.trim() == self', 'self.substring(1) == "b"', 'self.substring(1, 3).size() == 2',
  'self.split(".").size() == 4', 'self.split(".", 2).exists(part, part.contains("."))', 'self.split("").size() == 2',
  'self.replace("a", "b") == "bb"', 'self.replace(".", "", 1).contains(".")', 'self.replace("", "-").size() == 5', '"%s/%d%%".format([self, 1]) == "a/1%"',
  'strings.quote(self).size() == self.size() + 2', 'bytes(self).size() == self.size()',
  'self.matches("^[[:upper:]]")', 'self.matches(r"^\\pL+\\z")', 'self.matches("(?i)^AB$")', 'self.find("[0-9]+") == "1"', 'self.findAll("[0-9]+").size() == 4',
  'self.findAll("a*").size() == 2', 'self.findAll("[a-z]", 2).size() == 2',
  'int(self) > 0', 'double(self) > 1.0', 'int(self) / int(self) == 1 || self == "0"', 'int(self) * 9223372036854775807 > 0', 'uint(self) == 1u', 'bool(self)',
  'string(int(self)) == self', 'int(self) % 2 == 1', 'double(int(self)) < 1.5', '-int(self) < 0', 'int(self) < 1.5',
  'duration(self) > duration("10m")', 'duration(self).getMinutes() == 90', 'duration(self) + duration("1m") == duration("6m")',
  'timestamp(self) < timestamp("2025-03-01T12:00:00Z")', 'timestamp(self).getFullYear() == 2025', 'timestamp(self) - timestamp("2025-03-01T11:00:00Z") == duration("1h")',
  'string(duration(self)) == "5400s"', 'int(duration(self)) == 300000000000', 'int(timestamp(timestamp(self))) == 1740830400',
  'self.indexOf("", 1) == 1 && self.size() < 2',
  'isURL(self)', 'url(self).getScheme() == "https"', 'url(self).getHost() == "example.org:8443"', 'url(self).getHostname() in ["example.org", "::1"]',
  'url(self).getPort() == ""', 'url(self).getEscapedPath() in ["", "/a%20b"]', 'url(self).getQuery() == {"k": ["1", "2"]}',
  'isIP(self)', 'ip(self).family() == 4', 'ip.isCanonical(self)', 'ip(self).isLoopback()', 'ip(self).isUnspecified()', 'ip(self).isGlobalUnicast()',
  'ip(self).isLinkLocalUnicast()', 'ip(self).isLinkLocalMulticast()', 'string(ip(self)) == "2001:db8::1"', 'cidr("10.0.0.0/8").containsIP(ip(self))',
  'isCIDR(self)', 'cidr(self) == cidr(self).masked()', 'cidr(self).prefixLength() > 8', 'cidr(self).ip() == ip("10.0.0.1")', 'cidr("10.0.0.0/9").containsCIDR(self)',
  'isQuantity(self)', 'quantity(self).isInteger()', 'quantity(self).asInteger() > 1', 'quantity(self) == quantity("1")', 'quantity(self).isGreaterThan(quantity("1G"))',
  'quantity(self).add(1).sub(quantity("500m")).compareTo(quantity("1")) == 0', 'quantity(self).asApproximateFloat() < 1.0', 'sign(quantity(self)) == 1',
  'isSemver(self)', 'isSemver(self, true)', 'semver(self).isLessThan(semver("1.2.3-rc.2"))', 'semver(self, true).minor() == 2', 'semver(self) == semver("1.2.3")',
  ...['dns1123Label', 'dns1123Subdomain', 'dns1035Label', 'dns1123LabelPrefix', 'dns1123SubdomainPrefix', 'dns1035LabelPrefix', 'qualifiedName', 'labelValue', 'uri',
    'uuid', 'byte', 'date', 'datetime'].map(name => `!format.${name}().validate(self).hasValue()`),
  'format.named(self).hasValue()',
  '[size(self), 2].isSorted()', '[size(self), 2].min() == 2', '[size(self), 2].max() == 2', '[self.size(), 1].sum() == 3', '[1, 2, 1].lastIndexOf(size(self)) == 2',
  '[1, 2].indexOf(size(self)) == 0', '["a", "b"][self.size()] == "b"', 'sets.contains(["a", "b"], [self])', 'sets.equivalent(["a", self], ["a"])',
  'sets.intersects(["a", "1"], [self])', '([self] + ["a"]).filter(item, item == "a").size() == 2', '[1, 2].map(n, n > self.size(), n * 2) == [4]',
  '["a", "b"].all(i, item, i == 0 || item != self)', '{"a": "1"}.exists(key, value, key == self || value == self)', '["a", self].existsOne(i, item, item == "a")',
  '["a", "b"].transformList(i, item, item != self, i) == [1]', '{"a": 1}.transformMap(key, value, key + self) == {"a": "ab"}',
  '["a", self].transformMapEntry(i, item, {item: i}).size() == 2', '["1", self].all(item, int(item) > 0)', '[self, "1"].exists(item, int(item) > 1)',
  '{"a": 1}[?self].orValue(2) == 1', '{"a": {"b": 1}}[?self].b.hasValue()', '{"a": 1}[?self].optMap(n, n + 1) == optional.of(2)',
  '{"a": "b"}[?self].optFlatMap(key, {"b": 1}[?key]).or(optional.none()).hasValue()', 'optional.ofNonZeroValue(self).hasValue()', '{"a": 1}[?self].value() == 1',
  'has({self: 1}.a)', '(self == "a" ? [] : [self]).size() == 0',
];

/** Rules about an int-or-string that take it for only one of the two. */
export const ONE_SIDED_RULES = [
  'self > 0', 'self < "6"', 'self + 1 > 2', 'self % 2 == 1', '-self < 0', 'size(self) == 1', 'self.matches("^[0-9]+%?$")', 'self.endsWith("%") || self > 3',
  'quantity(self).isGreaterThan(quantity("0"))', 'isQuantity(self)', 'duration(self) > duration("1m")', 'self == 5', 'int(self) > 1', 'string(self) == "5"',
];

export const INTS_AND_TEXTS = [0, 5, -1, '', '5', '50%', '1Gi', '5m'];

/** Rules about a map whose field `data` has the format `byte`. */
export const BYTE_RULES = ['has(self.data)', 'size(self.data) == 1', 'string(self.data).startsWith("a")'];

export const BYTE_MAPS = [undefined, 'YQ==', 'YWI=', 'YT8+', 'YT8/', 'uA=='].map(data => ({ data }));

export const FORMATS = [
  'bsonobjectid', 'byte', 'cidr', 'creditcard', 'date', 'date-time', 'datetime', 'duration', 'email', 'hexcolor', 'hostname', 'ipv4', 'ipv6', 'isbn', 'isbn10', 'isbn13',
  'mac', 'rgbcolor', 'ssn', 'uri', 'uuid', 'uuid3', 'uuid4', 'uuid5', 'k8s-short-name', 'k8s-long-name', 'password', 'unheard-of',
];

export const TEXTS = [
  '', ' a', 'a', 'b', 'ab', 'AB', 'aba', 'a.b', 'a-', 'a-b', 'ab-c', 'a_b', 'a/b', 'É', '😀b', 'a"\n', 'constructor', 'true', 'True', 'uuid', 'YQ==', 'YQ==\n',
  '0', '1', '2', '-1', '+1', '01', '1.5', '1e3', '0x10', '99999999999999999999', '500m', '1000m', '1Gi', '1.5Gi', '1K', '1.0', '5m', '1h30m', '3 days', '2w', 'Mi',
  '2025-03-01', '2025-02-29', '2025-03-01T12:00:00Z', '2024-02-29T12:00:00.5+01:00', '2025-03-01t12:00:00z', '2025-03-01 12:00:00',
  'https://example.org', 'HTTPS://me:pw@example.org:8443/a b?k=1&k=2#top', 'http://[::1]:80/a%20b', 'http://a b', 'http://a:b', 'http://a/%zz', 'https://example.org#top',
  '/path', '//example.org/a', 'mailto:me', ':a', '*', 'example.org', 'a.b.c1', '-a.org', 'me@example.org', 'Me <me@example.org>', 'me@', 'a..b@c', 'a b@c',
  '10.0.0.1', '127.0.0.1', '0.0.0.0', '169.254.0.1', '224.0.0.1', '255.255.255.255', '010.0.0.1', '1.2.3.256', '::1', '2001:DB8:0::1', '2001:db8::1', 'fe80::1', 'fe80::1%eth0',
  'ff02::1', '::ffff:1.2.3.4', '10.0.0.0/8', '10.0.0.1/24', '10.0.0.0/33', '10.0.0.0/08', '2001:db8::/32',
  '1.2.3', 'v1.2', '1.02.3', '1.2.3-rc.1', '1.2.3-rc.10', '1.2.3-rc', '1.2.3-01', '1.2.3+build', '1.2-rc',
  '00:00:5e:00:53:01', '0000.5e00.5301', '00-00:5e:00:53:01', '#ff8800', 'rgb(255, 136, 0)', 'rgb(256,0,0)', '123-45-6789', '123456789', '0321751043', '978-0321751041',
  '4111 1111 1111 1111', '4111111111111112', '507f1f77bcf86cd799439011',
  ...[3, 4, 5].map(version => `0f8fad5b-d9cb-${version}69f-a165-70867728950e`),
];
