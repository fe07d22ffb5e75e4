// The functions that generated Lua calls. They are Lua 5.1, and use only the base and table libraries, as Argo CD requires.

/** How much of a string `contains` searches. The time to read a string grows with the square of its length, and Argo CD allows one second. */
const SEARCHED_BYTES = 1024;

const BYTE_ROWS = Array.from({ length: 16 }, (_, row) => Array.from({ length: 16 }, (__, column) => `"\\${row * 16 + column}"`).join(','));

/** The source of each function, by name. A function calls only those that come before it. */
const FUNCTIONS = Object.entries({
  get: `
local function get(value, ...)
  for _, key in ipairs({...}) do
    if type(value) ~= "table" then return nil end
    value = value[key]
  end
  return value
end`,

  field: `
local function field(fallback, ...)
  local value = get(...)
  if type(value) == type(fallback) then return value end
  return fallback
end`,

  join: `
local function join(parts, separator)
  local filled = {}
  for _, part in ipairs(parts) do
    if type(part) == "string" and part ~= "" then filled[#filled + 1] = part end
  end
  return table.concat(filled, separator)
end`,

  among: `
local function among(value, words)
  for _, word in ipairs(words) do
    if value == word then return true end
  end
  return false
end`,

  head: `
local BYTES = {
  ${BYTE_ROWS.join(',\n  ')}
}

-- There is no string library here, so each byte is found by binary search.
local function head(value, length)
  local prefix, bytes = "", {}
  for index = 1, length do
    local position, step = 1, 128
    while step >= 1 do
      if prefix .. BYTES[position + step] <= value then position = position + step end
      step = step / 2
    end
    bytes[index] = BYTES[position]
    prefix = prefix .. bytes[index]
  end
  return bytes
end`,

  endsWith: `
local function endsWith(value, suffixes)
  for _, suffix in ipairs(suffixes) do
    if table.concat(head(value, #value - #suffix)) .. suffix == value then return true end
  end
  return false
end`,

  contains: `
local function contains(value, part)
  local bytes = head(value, #value < ${SEARCHED_BYTES} and #value or ${SEARCHED_BYTES})
  for last = #part, #bytes do
    if table.concat(bytes, "", last - #part + 1, last) == part then return true end
  end
  return false
end`,

  fresh: `
local function fresh(c)
  local observed = field(0, c, "observedGeneration")
  return observed == 0 or observed == field(observed, obj, "metadata", "generation")
end`,

  newest: `
local function newest(items)
  return {items[#items]}
end`,

  some: `
local function some(items, test)
  for _, item in ipairs(items) do
    if test(item) then return true end
  end
  return false
end`,

  conditions: `
local function conditions(lists, test)
  local found = {}
  for _, list in ipairs(lists) do
    for _, c in ipairs(list[1]) do
      if type(c) == "table" and test(c) then found[#found + 1] = {entry = c, label = list.label or ""} end
    end
  end
  return found
end`,

  describe: `
local function describe(c, withMessage)
  local severity = field("", c, "severity")
  if severity ~= "" then severity = "severity " .. severity end
  local notes = join({field("", c, "reason"), severity, join(field({}, c, "codes"), ", ")}, ", ")
  if notes ~= "" then notes = " (" .. notes .. ")" end
  return join({c.type .. "=" .. c.status .. notes, withMessage and field("", c, "message")}, ": ")
end`,

  verdict: `
local function verdict(status, statement, cited, withMessages)
  local parts = {statement}
  for _, found in ipairs(cited or {}) do
    for _, match in ipairs(found) do parts[#parts + 1] = match.label .. describe(match.entry, withMessages) end
  end
  return {status = status, message = join(parts, "; ")}
end`,
});

/** Puts the functions that a script needs in front of it. */
export function withLibrary(script: string): string {
  return FUNCTIONS.reduceRight((rest, [name, source]) => rest.includes(`${name}(`) ? `${source.trimStart()}\n\n${rest}` : rest, script);
}
