// A Screen that a kernel draws: the browser half of forms/screen.py.

export default {
  render({ model, el }) {
    const screen = new Screen(model, el);
    return () => screen.close();
  },
};
