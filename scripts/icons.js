// A Tailwind plugin. A class such as `icon-[Check]` draws the Lucide icon of that name, in the colour of the text.
// Icons are styles and not components, because every page has dozens, and React would render each on every request.
import * as lucide from "lucide-react";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import plugin from "tailwindcss/plugin";

/** @param {string} name */
function iconStyles(name) {
  const svg = renderToStaticMarkup(createElement(Reflect.get(lucide, name)));
  return { "mask-image": `url('data:image/svg+xml,${svg}')` };
}

export default plugin(({ matchUtilities }) => matchUtilities({ icon: iconStyles }));
