import { buildSync } from 'esbuild';

/* eslint-disable @typescript-eslint/no-require-imports -- fengari has no types */
const { lua, lauxlib, lualib, to_luastring: bytes } = require('fengari');
const { luaopen_base } = require('fengari/src/lbaselib');

/**
 * Compiles a health script for a VM with the libraries of Argo CD's: no `string` and no `math`.
 *
 * Fengari misorders strings that hold a byte below 16, so tests that search text keep tabs and line breaks out of it.
 */
export function compileLua(script: string): (object: unknown) => { status: string; message: string } {
  const state = lauxlib.luaL_newstate();
  lauxlib.luaL_requiref(state, bytes('_G'), luaopen_base, 1);
  lauxlib.luaL_requiref(state, bytes('table'), lualib.luaopen_table, 1);
  lua.lua_settop(state, 0);
  if (lauxlib.luaL_loadstring(state, bytes(script)) !== lua.LUA_OK) throw new Error(lua.lua_tojsstring(state, -1));

  return object => {
    lua.lua_settop(state, 1);
    push(state, object);
    lua.lua_setglobal(state, bytes('obj'));
    lua.lua_pushvalue(state, 1);
    if (lua.lua_pcall(state, 0, 1, 0) !== lua.LUA_OK) throw new Error(lua.lua_tojsstring(state, -1));
    const [status, message] = ['status', 'message'].map(key => {
      lua.lua_getfield(state, 2, bytes(key));
      return lua.lua_tojsstring(state, -1);
    });
    return { status, message };
  };
}

function push(state: unknown, value: unknown): void {
  lua.lua_checkstack(state, 3);
  if (typeof value === 'string') return lua.lua_pushstring(state, bytes(value));
  if (typeof value === 'number') return lua.lua_pushinteger(state, value);
  if (typeof value === 'boolean') return lua.lua_pushboolean(state, value);
  if (value === null || value === undefined) return lua.lua_pushnil(state);

  lua.lua_newtable(state);
  // Argo CD leaves the nulls out of a list.
  const entries = Array.isArray(value) ? value.filter(item => item !== null).map((item, index) => [index + 1, item]) : Object.entries(value);
  for (const [key, item] of entries) {
    push(state, key);
    push(state, item);
    lua.lua_settable(state, -3);
  }
}

/** Jest cannot load an ES module, so it is bundled first. */
function loadEsModule(name: string): any {
  const stdin = { contents: `export * from '${name}'`, resolveDir: __dirname };
  const [{ text }] = buildSync({ stdin, bundle: true, format: 'cjs', platform: 'node', write: false }).outputFiles;
  const loaded = { exports: {} };
  new Function('module', text)(loaded);
  return loaded.exports;
}

const { Environment } = loadEsModule('@marcbachmann/cel-js');
const CEL = new Environment({ unlistedVariablesAreDyn: true, enableOptionalTypes: true });

/** Compiles an expression whose variables are an object's top-level keys, as in Flux. */
export function compileCel(expression: string): (object: unknown) => unknown {
  const program = CEL.parse(expression);
  return object => program(JSON.parse(JSON.stringify(object), (_, value) => typeof value === 'number' ? BigInt(value) : value));
}
