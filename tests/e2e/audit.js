// Run in the page by browser_pages.py. Lists what fails WCAG AA contrast, or does not fit the window.
() => {
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => sum + weight * linear(channels(colour)[index] / 255), 0);
  const contrast = (...colours) => {
    const [dark, light] = colours.map(luminance).sort((a, b) => a - b);
    return (light + 0.05) / (dark + 0.05);
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? behind(element.parentElement) : colour;
  };

  const faults = [];
  const need = (least, element, colour, background) => {
    const ratio = contrast(colour, background);
    if (!(ratio >= least)) faults.push(`contrast ${ratio.toFixed(2)}: ${element.outerHTML.slice(0, 80)}`);
  };
  for (const element of document.querySelectorAll("body *:not(:disabled)")) {
    if (!element.checkVisibility()) continue;
    const style = getComputedStyle(element);
    const isField = element.matches("input:not([type=radio], :checked), select, textarea");
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (hasText || isField) need(4.5, element, style.color, behind(element));
    if (isField) need(3, element, style.borderTopColor, behind(element.parentElement));
    if (element.matches(".fill")) need(3, element, style.fill, behind(element));
    if (element.hasAttribute("style")) faults.push(`style attribute: ${element.outerHTML.slice(0, 80)}`);
  }
  for (const element of [document.documentElement, ...document.querySelectorAll(".dialog-body, .card")]) {
    if (element.scrollWidth > element.clientWidth) faults.push(`too wide: ${element.tagName} ${element.className}`);
  }
  return faults;
};
