// Describing elements, and bringing the page in line with them. Elements that stay are kept, and with them the
// focus, the scroll, a half-typed box and a tap that has begun. Text only ever becomes a text node.

export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key = "", ...rest } = attributes || {};
  rest.class = [...classes, rest.class].filter(Boolean).join(" ") || null;
  const kept = children.flat(Infinity).filter((child) => child);
  return { tag, key: `${selector}/${key}`, attributes: rest, children: kept };
}

function update(node, wanted) {
  if (typeof wanted === "string") {
    if (node.data !== wanted) node.data = wanted;
    return;
  }
  const before = node.given || {};
  node.given = wanted.attributes;
  for (const name of Object.keys({ ...before, ...wanted.attributes })) {
    const value = wanted.attributes[name];
    if (value === before[name]) continue;
    if (name.startsWith("on")) node[name] = value || null;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  render(node, wanted.children);
}

const keyOf = (child) => (typeof child === "string" ? "text" : child.key);

export function render(parent, children) {
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(node.key, [...(spare.get(node.key) || []), node]);
  const nodes = children.map((child) => {
    const node =
      spare.get(keyOf(child))?.shift() ||
      (typeof child === "string" ? document.createTextNode(child) : document.createElement(child.tag));
    node.key = keyOf(child);
    update(node, child);
    return node;
  });
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] || null);
  });
}
